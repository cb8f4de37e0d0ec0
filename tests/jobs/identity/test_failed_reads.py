"""A file that a failing share keeps from opening is not a bad file."""

from indexer.cli.indexing import print_remarks
from indexer.errors import TransientError
from indexer.jobs import discovery, surveying


def test_it_is_not_reported_as_set_aside_and_the_next_run_opens_it(ward, monkeypatch, capsys):
    def drop_out(*_):
        raise TransientError("cannot be read: Host is down")

    ward.add("Roe/p1.mp4")
    with monkeypatch.context() as patch:
        patch.setattr(surveying, "with_retries", drop_out)
        found = discovery.discover(ward.context, [ward.archive], ward.decoder)
    assert not print_remarks(ward.context, found, recipe_id=1)
    messages = capsys.readouterr().err
    assert "Left for the next run" in messages and "Host is down" in messages and "set aside" not in messages.lower()
    ward.discover()
    assert ward.groups() == ["Roe/p1.mp4"]
