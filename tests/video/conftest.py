import pytest

from tests.support.plain_decoder import PlainDecoder


@pytest.fixture(scope="module")
def decoder():
    with PlainDecoder(stall_seconds=30) as opened:
        yield opened
