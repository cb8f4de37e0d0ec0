"""A read that fails is never taken for the end of the file, for damage, or for a file that is no video."""

import errno
import os
from itertools import cycle

import pytest

from indexer.errors import TransientError
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stages.decode import DecodeStage
from indexer.video.container import probe
from indexer.video.packets import no_heartbeat
from tests.support.formats import FORMATS

ERRORS = (errno.EHOSTDOWN, errno.ETIMEDOUT, errno.EAGAIN, errno.EINVAL, errno.ENOTCONN, errno.EACCES, errno.EIO)


@pytest.mark.parametrize(
    "name", ["closed.MKV", "closed.mp4", "h264.ts", "xvid.avi", "wmv.wmv", "h264-in-fragments.dcm"]
)
def test_each_failed_read_is_a_transient_error(tmp_path, monkeypatch, name):
    FORMATS[name](path := tmp_path / name, grain=30)
    real_pread, reads, failing = os.pread, 0, None

    def pread(*arguments):
        nonlocal reads
        reads += 1
        if reads == failing:
            raise OSError(number, os.strerror(number))
        return real_pread(*arguments)

    def index():
        with path.open("rb") as file:
            probe(file)
            list(DecodeStage(file, ReadRequest(b"", 1), no_heartbeat).samples(0))

    monkeypatch.setattr(os, "pread", pread)
    index()
    total = reads
    assert total > 40
    for failing, number in zip(range(total, 0, -max(total // 25, 1)), cycle(ERRORS)):  # noqa: B007
        reads = 0
        with pytest.raises(TransientError, match=os.strerror(number)):
            index()
