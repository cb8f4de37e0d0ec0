"""The frames that `label` writes may leave the hospital."""

import cv2

from indexer.training.labelling.labels import write_labels
from tests.support.filming import film, frames_of
from tests.support.outside import room, shows_name, with_name


def test_frames_are_redacted_and_those_outside_the_body_are_left_out(tmp_path, clips, detector):
    surgery = frames_of(clips(0, 16, tmp_path / "whole.mp4"))[50:250:50]
    views = [*surgery[:2], room(surgery[0]), room(surgery[0], seed=1), *surgery[2:]]
    video = film(tmp_path / "a.mp4", [with_name(view) for view in views for _ in range(13)])
    assert shows_name(frames_of(video)[0])
    out = tmp_path / "labels"
    out.mkdir()
    write_labels({}, [video], out, detector, None, seconds=1, fps=1, keep_names=True, report=lambda done: None)
    written = [cv2.imread(str(path), cv2.IMREAD_COLOR_RGB) for path in sorted((out / "images").iterdir())]
    assert len(written) == len(surgery) and not any(map(shows_name, written))
    for image, frame in zip(written, surgery, strict=True):
        assert cv2.absdiff(image, frame)[40:230, 100:540].mean() < 4
