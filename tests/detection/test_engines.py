import os

import numpy as np
import pytest
import torch
from torchvision.ops import roi_align

from indexer.detection.merging import merge_cells
from indexer.detection.tipmask.detector import TipMaskDetector
from indexer.detection.tipmask.layout import input_size
from indexer.detection.tipmask.pooling import pooled
from indexer.detection.tipmask.torch_engine import TorchEngine
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stills import detect_in_frames
from indexer.utils.packaged import DEFAULT_MODEL
from indexer.utils.torch_runner import Runner
from tests.support.devices import CUDA


def on_torch(spec, device):
    return TipMaskDetector(TorchEngine(DEFAULT_MODEL / "weights.safetensors", input_size(spec), device), spec)


@pytest.fixture(scope="module")
def pictures(tmp_path_factory, clips):
    """The drawn clip from 6 to 10 s, where both instruments are in view."""
    path = clips(0, 16, tmp_path_factory.mktemp("clip") / "a.mp4")
    with Decoder(30) as decoder:
        return next(decoder.read(ReadRequest.at_rate(os.fsencode(path), "1", 6, "pyav", 1))).pictures[:5].copy()


@pytest.mark.parametrize("device", ["cpu", CUDA])
def test_torch_and_the_compiled_model_find_the_same(detector, pictures, device):
    with_torch = on_torch(detector.spec, device)
    for ours, theirs in zip(
        detector.detect(pictures, detector.spec.min_score),
        with_torch.detect(pictures, detector.spec.min_score),
        strict=True,
    ):
        assert len(ours) == len(theirs) == 2
        for one, other in zip(*(sorted(row, key=lambda item: item.box) for row in (ours, theirs)), strict=True):
            assert one.score == pytest.approx(other.score, abs=0.03)
            assert one.box.iou(other.box) > 0.9 and one.mask.shared_with(other.mask) > 0.9
            assert one.type_scores == pytest.approx(other.type_scores, abs=0.08)


@pytest.mark.parametrize("device", ["compiled", "cpu", CUDA])
def test_a_result_does_not_depend_on_its_batch(detector, pictures, device):
    if device != "compiled":
        detector = on_torch(detector.spec, device)
    together, (alone,) = (
        detector.detect(pictures, detector.spec.min_score)[3],
        detector.detect(pictures[3:4], detector.spec.min_score),
    )
    assert [(item.score, item.box) for item in together] == [(item.score, item.box) for item in alone]
    assert np.array_equal(together[0].mask.logits, alone[0].mask.logits)


def test_pooling_by_matrices_is_roi_align_also_beyond_the_edges():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(28, 40, 3)).astype(np.float32)
    boxes = np.sort(rng.uniform(-60, (380, 280), (200, 2, 2)), axis=1).reshape(-1, 4).astype(np.float32)
    truth = roi_align(torch.tensor(features).permute(2, 0, 1)[None], [torch.tensor(boxes)], 14, 1 / 8, 1, aligned=True)
    assert np.allclose(pooled([features] * len(boxes), boxes), truth.permute(0, 2, 3, 1), atol=1e-4)


def test_black_white_and_blue_frames_have_no_instruments(detector, pictures):
    blank = np.zeros_like(pictures[:3]) + np.uint8([[0, 0, 0], [255, 255, 255], [0, 0, 255]])[:, None, None]
    assert detect_in_frames(detector, blank, detector.spec.min_score) == [[], [], []]


def test_cells_that_agree_become_one_averaged_box():
    boxes = np.float32([[0, 0, 0.5, 0.5], [0, 0, 0.6, 0.5], [0.7, 0.7, 1, 1], [0.2, 0.6, 0.4, 0.9]])
    found = merge_cells(np.float32([[0.8, 0], [0.1, 0.8], [0.5, 0], [0.05, 0]]), boxes, 0.1, 0.5)
    assert [item.box for item in found] == [pytest.approx((0, 0, 0.55, 0.5)), pytest.approx((0.7, 0.7, 1, 1))]
    assert found[0].type_scores == pytest.approx((0.8, 0.8))


@pytest.mark.parametrize("device", ["cpu", CUDA])
def test_out_of_memory_the_batch_shrinks_and_stays_small(device):
    runner, sizes = Runner(device), []

    def step(rows):
        sizes.append(len(rows))
        if len(rows) > 4:
            raise torch.OutOfMemoryError
        return (rows * 2,)

    for _ in range(2):
        assert runner.joined(step, np.arange(6, dtype=np.float32), 16)[0].tolist() == [0, 2, 4, 6, 8, 10]
    assert sizes == [16, 8, 4, 4, 4, 4]
