import os

import pytest

from indexer.video.decoder import Decoder
from indexer.video.messages import ReadRequest


@pytest.fixture(scope="package")
def decoder():
    with Decoder(stall_seconds=30) as opened:
        yield opened


@pytest.fixture
def read(decoder):
    """Each sample with `look` at its picture."""

    def samples(path, fps=None, look=lambda picture: picture.copy(), **options):
        batches = decoder.read(ReadRequest(os.fsencode(path), fps, **options))
        return [pair for batch in batches for pair in zip(batch.samples, map(look, batch.pictures), strict=True)]

    return samples
