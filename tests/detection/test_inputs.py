"""A model sees the field at the size and in the shape that it states, and its detections land in the right place."""

import os

import av
import cv2
import numpy as np
import pytest
from pycocotools import mask as coco_mask

from indexer.detection.architectures import Model
from indexer.detection.inputs import detect_in_pictures
from indexer.detection.loading import load_folder
from indexer.detection.mask_rcnn.detector import MaskRcnnDetector
from indexer.detection.model_folder import WEIGHTS, read_spec
from indexer.pipeline.analysis import Analysis
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stages.store import INSTANCES
from indexer.pipeline.stills import detect_in_frames
from indexer.pipeline.stopwatch import Stopwatch
from indexer.plugins import BaseDetector, Predictions
from indexer.settings import RuntimeSettings
from indexer.structures.frames import FrameBatch, Sample
from indexer.structures.geometry import Box, Size
from indexer.structures.recipe import InputSpec, ModelSpec, Recipe
from indexer.utils.packaged import DEFAULT_MODEL
from indexer.video.drawn_clip import tissue

FRAME = Size(1280, 720)
DISC = 500, 300, 620, 420


class WhiteFinder(BaseDetector):
    """Detects what is white, and keeps the images that it was given. It misses the images listed in `blind`."""

    def __init__(self, width, height, keep_aspect, blind=()):
        stated = InputSpec(width=width, height=height, keep_aspect=keep_aspect)
        spec = ModelSpec(name="white", architecture="white", sha256="0" * 64, types=("Hook",), input=stated)
        super().__init__(Model(spec, None, "cpu"))
        self.images, self.blind = [], blind

    def predict(self, images):
        results = []
        for image in images:
            mask = image.min(axis=2) > 180
            x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
            box = [x, y, x + width, y + height]
            score = 0 if len(self.images) in self.blind else 0.9
            results.append(Predictions([box], [score], [0], mask[None], [box]))
            self.images.append(image)
        return results


def frame_with_disc(field_width=FRAME.width):
    """Tissue between black borders, with a white disc. A square would be painted over as an overlay."""
    frame = np.zeros((FRAME.height, FRAME.width, 3), np.uint8)
    border = (FRAME.width - field_width) // 2
    drawn = tissue(np.random.default_rng(0))
    frame[:, border : border + field_width] = cv2.resize(drawn, (field_width, FRAME.height))
    cv2.circle(frame, (560, 360), 60, (255, 255, 255), cv2.FILLED)
    return frame


def with_fine_lines(frame):
    """Adds lines that are too fine for a 480x336 picture."""
    lines = cv2.circle(np.zeros(frame.shape[:2], np.uint8), (780, 360), 100, 1, cv2.FILLED)
    frame[..., 1] = np.where(lines, np.where(np.arange(FRAME.width) // 2 % 2, 130, 10), frame[..., 1])
    return frame


def aspect_of_white(image):
    _, _, width, height = cv2.boundingRect((image.min(axis=2) > 180).view(np.uint8))
    return width / height


def instances(models, recipe, batches):
    (chunk,) = Analysis(models, recipe, None, Stopwatch()).chunks(batches)
    return chunk.rows_of(INSTANCES)


@pytest.mark.parametrize("field_width", [1280, 720])
@pytest.mark.parametrize("keep_aspect", [True, False])
def test_a_still_is_seen_in_the_stated_shape_and_the_detection_lands_on_the_instrument(field_width, keep_aspect):
    detector = WhiteFinder(800, 600, keep_aspect)
    ((found,),) = detect_in_frames(detector, [frame_with_disc(field_width)], 0.5)
    (image,) = detector.images
    assert Size.of(image) == (800, 600)
    assert aspect_of_white(image) == pytest.approx(1 if keep_aspect else (800 / 600) / (field_width / 720), rel=0.04)
    for box in (found.box.in_pixels(FRAME), found.tip_box.in_pixels(FRAME), found.mask.encode(FRAME).box):
        assert box == pytest.approx(DISC, abs=3)


def test_a_video_is_seen_with_its_real_detail_and_unstretched_also_in_a_recovery_crop(tmp_path, decoder):
    with av.open(str(tmp_path / "a.mp4"), "w") as video:
        stream = video.add_stream("libx264", rate=5, width=FRAME.width, height=FRAME.height)
        stream.codec_context.options = {"crf": "10", "preset": "ultrafast"}
        for _ in range(4):
            video.mux(stream.encode(av.VideoFrame.from_ndarray(with_fine_lines(frame_with_disc()), format="rgb24")))
        video.mux(stream.encode())
    detector = WhiteFinder(1280, 960, keep_aspect=True, blind=[3])
    recipe = Recipe(model=detector.spec)
    batches = decoder.read(ReadRequest(os.fsencode(tmp_path / "a.mp4"), None, picture=recipe.picture_size))

    rows = instances({"model": detector}, recipe, batches)

    assert [row.recovered for row in rows] == [False, False, False, True]
    assert all((row.x0, row.y0, row.x1, row.y1) == pytest.approx(DISC, abs=2) for row in rows)
    whole, crop = detector.images[0], detector.images[4]
    assert whole[120 + 360, 700:860, 1].std() > 45  # the fine lines have survived
    assert [aspect_of_white(whole), aspect_of_white(crop)] == pytest.approx([1, 1], rel=0.02)
    assert (crop.min(axis=2) > 180).sum() == pytest.approx(np.pi * (1.5 * 60) ** 2, rel=0.05)


def test_the_detector_and_the_segmenter_each_get_their_own_input():
    detector, segmenter = WhiteFinder(96, 96, keep_aspect=False), WhiteFinder(800, 600, keep_aspect=True)
    recipe = Recipe(model=detector.spec, segmenter=segmenter.spec)
    picture = cv2.resize(frame_with_disc(), recipe.picture_size)
    batch = FrameBatch([Sample(0, 0, 200, FRAME)], picture[None])

    (row,) = instances({"model": detector, "segmenter": segmenter}, recipe, [batch])

    assert [Size.of(model.images[0]) for model in (detector, segmenter)] == [(96, 96), (800, 600)]
    assert (row.x0, row.y0, row.x1, row.y1) == pytest.approx(DISC, abs=2)  # only the segmenter is this exact


def test_what_a_model_detects_on_the_black_bars_is_cut_off():
    detector = WhiteFinder(200, 200, keep_aspect=True)
    detector.predict = lambda images: [Predictions([[0, 0, 60, 40], [100, 0, 200, 100]], [0.9, 0.8])]
    ((found,),) = detect_in_pictures(detector, detector.spec, [np.zeros((336, 480, 3), np.uint8)], [2], 0.5)
    assert found.box == found.mask.region == pytest.approx(Box(0.5, 0, 1, 0.5))
    lower_half_of_circle = cv2.circle(np.zeros((100, 200), np.uint8), (150, 0), 50, 1, -1)
    assert (coco_mask.decode(found.mask.encode(Size(200, 100)).as_coco()) != lower_half_of_circle).sum() < 200


@pytest.mark.parametrize(("stated", "size"), [(None, (91, 64)), ((200, 70), (200, 70)), ((70, 100), (70, 100))])
def test_mask_r_cnn_runs_at_its_stated_size_or_else_at_that_of_its_weights(untrained_mask_rcnn, stated, size):
    model_input = InputSpec(width=stated[0], height=stated[1]) if stated else None
    spec = read_spec(untrained_mask_rcnn).model_copy(update={"input": model_input})
    detector = MaskRcnnDetector(Model(spec, untrained_mask_rcnn / WEIGHTS, "cpu"))
    seen = []

    def note_size_and_stop(module, inputs, outputs):
        seen.append(outputs[0].image_sizes[0][::-1])
        raise InterruptedError

    detector._network.transform.register_forward_hook(note_size_and_stop)
    with pytest.raises(InterruptedError):
        detect_in_frames(detector, [frame_with_disc()], 0.5)
    assert seen == [size]


def test_the_default_architecture_is_compiled_for_each_input_size(tmp_path, model_home, detector, clips, read):
    (tmp_path / WEIGHTS).symlink_to(DEFAULT_MODEL / WEIGHTS)
    larger = detector.spec.model_copy(update={"input": InputSpec(width=384, height=256)})
    (tmp_path / "model.json").write_text(larger.model_dump_json())
    _, picture = read(clips(0, 16, tmp_path / "a.mp4"), fps=1)[8]

    (expected,) = detect_in_frames(detector, [picture], larger.min_score)
    (found,) = detect_in_frames(
        load_folder(tmp_path, model_home, RuntimeSettings(device="cpu")), [picture], larger.min_score
    )

    assert len(found) == len(expected) == 2
    assert all(max(one.mask.shared_with(other.mask) for other in found) > 0.8 for one in expected)
