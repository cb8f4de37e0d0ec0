import io

from indexer.db.queries import Table
from indexer.exports.tables import write_aligned, write_csv


def written(write, *cells):
    out = io.StringIO()
    write(Table(["a"], iter([[(cell,) for cell in cells]])), out)
    return out.getvalue().split("\n")[1:-1]


def test_text_that_a_spreadsheet_would_run_stays_text_and_numbers_stay_numbers():
    assert written(write_csv, "=1+1", "@x", "-1+2", "+cmd") == ["'=1+1", "'@x", "'-1+2", "'+cmd"]
    harmless = ["-5", "-1.5e-07", "-00:00:01", "-Infinity", "a=b"]
    assert written(write_csv, *harmless) == harmless


def test_a_name_cannot_steer_the_terminal():
    assert written(write_aligned, "a\x1b[2J\nb")[1:] == [r"a\x1b[2J\nb"]
