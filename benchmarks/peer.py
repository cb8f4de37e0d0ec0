"""Installs and times the peer that indexing is compared with: Ultralytics YOLO26n-seg.

    python benchmarks/peer.py install ENV      makes a Python environment for the peer in the folder ENV
    ENV/bin/python benchmarks/peer.py run ARCHIVE FPS      prints the peer's frames and seconds as JSON

The peer is set up for speed. It sees each frame at 384x224, through OpenVINO on a CPU or in half precision on a GPU.
Its weights are random, so it detects nothing, builds no masks and stores nothing. That is in its favour.

Ultralytics has the AGPL licence, so it lives in an environment of its own and the product never imports it. For the
same reason this file imports nothing of the product.
"""

import argparse
import json
import os
import subprocess
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).parent
ARCHITECTURE = "yolo26n-seg.yaml"
INPUT_HEIGHT_AND_WIDTH = (224, 384)
GPU_OPTIONS = {"half": True, "batch": 32}
OFFLINE_ENVIRONMENT = {
    "YOLO_OFFLINE": "true",  # no test for a connection, no check for updates and no usage reports
    "YOLO_AUTOINSTALL": "false",
    "YOLO_VERBOSE": "false",
    "CI": "true",  # OpenVINO sends no usage reports when this is set
}


class Clock:
    """Measures the time since it was made, except the time in `paused`."""

    def __init__(self) -> None:
        self._started = time.perf_counter()

    @contextmanager
    def paused(self) -> Iterator[None]:
        paused_at = time.perf_counter()
        yield
        self._started += time.perf_counter() - paused_at

    def seconds(self) -> float:
        return time.perf_counter() - self._started


def install(folder: Path) -> Path:
    """Makes the peer's environment, or brings it up to date, and returns its Python.

    The product's own pins apply, so that both sides run the same PyTorch and OpenVINO.
    """
    python = folder.absolute() / "bin/python"
    if not python.exists():
        venv.create(folder, with_pip=True, symlinks=True)
    packages = ["-r", str(HERE / "peer-requirements.txt"), "-c", str(HERE.parent / "constraints.txt")]
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *packages], check=True)
    return python


def prepare_model(cache: Path, *, on_gpu: bool) -> Path:
    """Returns the model that the peer loads. The first call builds it, and later calls find it in the cache."""
    from ultralytics import YOLO

    weights = cache / "peer.pt"
    if not weights.exists():
        YOLO(ARCHITECTURE).save(weights)
    if on_gpu:
        return weights
    exported = cache / "peer_openvino_model"
    if not exported.exists():
        YOLO(weights).export(format="openvino", imgsz=INPUT_HEIGHT_AND_WIDTH)
    return exported


def run(archive: Path, fps: float) -> dict[str, float]:
    """Times the peer on a folder of videos that all have the same frame rate.

    The clock covers the imports, loading the model and the videos. It leaves out the export to OpenVINO, just as our
    own time leaves out compiling our model.
    """
    cache = archive.parent / "peer"
    cache.mkdir(exist_ok=True)
    os.environ.update(OFFLINE_ENVIRONMENT, YOLO_CONFIG_DIR=str(cache))

    clock = Clock()
    import cv2
    import torch
    import ultralytics

    ultralytics.settings.update({"sync": False})
    on_gpu = torch.cuda.is_available()
    with clock.paused():
        model_path = prepare_model(cache, on_gpu=on_gpu)
    model = ultralytics.YOLO(model_path, task="segment")

    first_video = min(archive.iterdir())
    video_fps = cv2.VideoCapture(str(first_video)).get(cv2.CAP_PROP_FPS)
    stride = round(video_fps / fps)
    options = GPU_OPTIONS if on_gpu else {}
    frames = 0
    for _ in model.predict(archive, stream=True, vid_stride=stride, imgsz=INPUT_HEIGHT_AND_WIDTH, **options):
        frames += 1
    seconds = clock.seconds()

    video_seconds = frames * stride / video_fps
    return {"frames": frames, "seconds": round(seconds, 2), "times_real_time": round(video_seconds / seconds, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("install").add_argument("environment", type=Path)
    timing = commands.add_parser("run")
    timing.add_argument("archive", type=Path)
    timing.add_argument("fps", type=float)
    options = parser.parse_args()
    if options.command == "install":
        print(install(options.environment))
    else:
        print(json.dumps(run(options.archive, options.fps)))


if __name__ == "__main__":
    main()
