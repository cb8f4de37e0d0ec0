"""Drives the system's Firefox through Marionette. Playwright can drive only builds that are newer, or its own."""

from contextlib import contextmanager
from pathlib import Path

from marionette_driver import By
from marionette_driver.marionette import Marionette

from tests.support.airflow import free_port
from tests.support.needs import program
from tests.support.site import wait_for

RECORD_ERRORS = """
    window.errors = [];
    window.addEventListener("error", (event) => window.errors.push(event.message));
    window.addEventListener("securitypolicyviolation", (event) => window.errors.push(event.blockedURI));"""


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.navigate(address)
        self.run(RECORD_ERRORS)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def value(self, selector, name):
        """Returns a property of the first element that matches, or None."""
        return self.run(f"return document.querySelector(arguments[0])?.{name} ?? null", selector)

    def wait(self, selector, name="checkVisibility()", accepts=bool):
        """Waits until that property has an accepted value. The page must show no error meanwhile."""

        def is_accepted():
            assert not self.value("#error:not([hidden])", "textContent") and not self.run("return window.errors")
            value = self.value(selector, name)
            return value is not None and accepts(value)

        wait_for(is_accepted, seconds=120, pause=0.1)

    def wait_for_text(self, selector, text):
        self.wait(selector, "textContent", lambda found: text in found)

    def element(self, selector):
        self.wait(selector)
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.element(selector).click()

    def press(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()


@contextmanager
def firefox(folder):
    """Yields a browser that saves its downloads in the folder."""
    settings = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        "browser.download.alwaysOpenPanel": False,
        "dom.events.testing.asyncClipboard": True,  # a test may read the clipboard without a prompt
    }
    binary = str(Path(program("firefox-esr", "firefox")).resolve())
    options = {"prefs": settings, "workspace": str(folder), "gecko_log": str(folder / "gecko.log")}
    driver = Marionette("127.0.0.1", free_port(), app="fxdesktop", bin=binary, headless=True, **options)
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=1100)
        yield Firefox(driver)
    finally:
        driver.cleanup()
