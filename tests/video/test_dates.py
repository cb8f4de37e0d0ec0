import os
from datetime import UTC, datetime

import pytest

from indexer.video.dates import date_in_tags
from tests.support.awkward import ffmpeg
from tests.support.numbered import write_numbered

MOMENT = datetime(2022, 6, 24, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({"creation_time": "2022-06-24T12:00:00.000000Z;2022-06-24T12:00:00.000000Z"}, MOMENT),
        ({"creation_time": "1970-01-01T00:00:00Z;2022-06-24T12:00:00Z"}, MOMENT),
        (
            {"creation_time": "2024-01-01T00:00:00Z", "com.apple.quicktime.creationdate": "2022-06-24T14:00:00+0200"},
            MOMENT,
        ),
        ({"DATE_RECORDED-eng": "UTC 2022-06-24 12:00:00"}, MOMENT),
        ({"date": "2022:06:24 12:00:00"}, MOMENT.replace(tzinfo=None).astimezone()),
        ({"date": "Fri Jun 24 12:00:00 2022"}, MOMENT.replace(tzinfo=None).astimezone()),
        ({"date": "24.06.2022"}, MOMENT.replace(tzinfo=None).astimezone()),
        ({"date": "2022"}, None),
        ({"date": "05/06/2022"}, None),
        ({"creation_time": "2999-01-01T00:00:00Z"}, None),
        ({"comment": "born 1999-06-24"}, None),
    ],
)
def test_a_date_is_taken_only_if_it_is_whole_and_plausible(tags, expected):
    assert date_in_tags([tags]) == expected


@pytest.mark.parametrize(("name", "tag"), [("a.mkv", "DATE_RECORDED"), ("a.avi", "date"), ("a.mov", "creation_time")])
def test_the_date_is_found_in_real_files(decoder, tmp_path, name, tag):
    write_numbered(source := tmp_path / "source.mp4", "mpeg4", numbers=range(3))
    ffmpeg("-i", source, "-c", "copy", "-metadata", f"{tag}=2022-06-24T12:00:00Z", tmp_path / name)
    assert decoder.probe(os.fsencode(tmp_path / name)).created_at == MOMENT
