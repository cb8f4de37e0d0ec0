"""Logging in, with a password and through a real OpenID Connect provider, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import identity_provider
from tests.support.department import PASSWORD


@pytest.fixture
def new_page(department, browser):
    """Opens an address in a new browser. A script's error on one of our pages fails the test."""
    pages, trouble = [], []

    def opened(address=""):
        pages.append(page := browser.new_context(ignore_https_errors=True).new_page())
        page.set_default_timeout(60_000)
        page.on("pageerror", trouble.append)
        page.goto(f"{department.address}/{address}")
        return page

    yield opened
    for page in pages:
        page.context.close()
    assert trouble == []


def with_password(page, name, password=PASSWORD):
    page.locator("#with-password").get_by_label("Name").fill(name)
    page.locator("#with-password").get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


def at_the_provider(page, name):
    page.locator("input[name=login]").fill(name)
    page.keyboard.press("Enter")
    page.locator("input[name=password]").fill(identity_provider.PASSWORD)
    page.keyboard.press("Enter")


def test_two_people_follow_a_link_and_an_admin_finds_both_in_the_log(department, new_page):
    moment = f"#/operation/{department.operation}?at=1000"
    department.add("<b>vera</b>")
    department.add("adam", "admin")
    department.provider.set_person("rita", "theatre", "surgeons", "consultants", "choir")

    viewer = new_page(moment)
    with_password(viewer, "<b>vera</b>", "a wrong password")
    expect(viewer.get_by_role("alert")).to_contain_text("is wrong")
    with_password(viewer, "<b>vera</b>")
    expect(viewer.locator("#picture")).to_have_attribute("data-frame", "1/5")
    expect(viewer.locator("#user-name")).to_have_text("<b>vera</b>")
    for hidden in ("#to-teach", "#to-audit", "#to-users", "#unredacted"):
        expect(viewer.locator(hidden)).to_be_hidden()
    viewer.locator("#whole-scene").click()
    expect(viewer.locator("#naming-similar")).to_be_visible()
    expect(viewer.locator("#name-one")).to_be_hidden()
    viewer.goto(f"{department.address}/#/teach")
    expect(viewer.locator("#error")).to_contain_text("may not open this")

    reviewer = new_page(moment)
    reviewer.locator("#single-sign-on").click()
    at_the_provider(reviewer, "rita")
    expect(reviewer.locator("#picture")).to_have_attribute("data-frame", "1/5")
    expect(reviewer.locator("#to-teach")).to_be_visible()
    expect(reviewer.locator("#to-users")).to_be_hidden()
    with reviewer.expect_response(re.compile("unredacted=true")):
        reviewer.locator("#unredacted").check()

    admin = new_page("#/users")
    with_password(admin, "adam")
    expect(admin.get_by_label("Role: rita")).to_be_disabled()
    for name, what in (("<b>vera</b>", "video"), ("rita", "unredacted video")):
        admin.locator("#log-filters").get_by_label("Who").fill(name)
        admin.keyboard.press("Enter")
        expect(admin.locator("#log")).to_contain_text(f"{name}Watched{what}{department.operation}")
        expect(admin.locator("#log")).not_to_contain_text("adam")

    admin.set_viewport_size({"width": 360, "height": 740})
    assert admin.evaluate("document.documentElement.scrollWidth") == 360

    # A disabled account is sent to the login page by its next request, and later returns to where it was.
    admin.get_by_label("Disabled: <b>vera</b>").check()
    expect(admin.locator("#notice")).to_contain_text("Saved")
    viewer.evaluate("moment => location.hash = moment", moment)
    expect(viewer).to_have_url(f"{department.address}/login.html{moment}")
    assert department.log_of("adam")[-1] == ("change", "account <b>vera</b> disabled", None)

    # After a log-out the provider asks again, though it still knows the browser, and the new groups count.
    department.provider.set_person("rita", "theatre")
    reviewer.locator("#user-name").click()
    reviewer.locator("#log-out").click()
    with reviewer.expect_request(re.compile("prompt=login")):
        reviewer.locator("#single-sign-on").click()
    reviewer.locator("input[name=password]").fill(identity_provider.PASSWORD)
    reviewer.keyboard.press("Enter")
    expect(reviewer.locator("#user-role")).to_have_text("rita, viewer")
    expect(reviewer.locator("html")).to_have_attribute("data-may", "watch")


def test_single_sign_on_is_refused_with_the_reason(department, new_page):
    department.provider.set_person("cook", "kitchen", "consultants")
    page = new_page()
    page.locator("#single-sign-on").click()
    at_the_provider(page, "cook")
    expect(page.get_by_role("alert")).to_contain_text("cook cannot log in, because none of the person's groups")
    # An answer that this browser has not asked for.
    page.goto(f"{department.address}/api/sso/callback?code=made-up&state=made-up")
    expect(page.get_by_role("alert")).to_contain_text("Single sign-on failed")
    assert page.request.get(f"{department.address}/api/me").status == 401
