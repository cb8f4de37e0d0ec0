import pytest

from indexer.structures.clock import exact_clock, parse_clock


@pytest.mark.parametrize("text", ["0:00:00", "0:00:10", "0:00:01.8", "0:59:59.999", "10:00:00.04"])
def test_an_exact_time_is_written_as_it_was_read(text):
    assert exact_clock(parse_clock(text)) == text
