"""Compiles OpenVINO models for this CPU, and keeps the result, because loading it is several times quicker."""

import hashlib
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from indexer.utils.atomic import replacing
from indexer.utils.quiet_openvino import openvino

CPU_PROPERTIES = "FULL_DEVICE_NAME", "OPTIMIZATION_CAPABILITIES", "INFERENCE_PRECISION_HINT"

Options = dict[str, Any]


def on_cores(count: int) -> Options:
    """Returns the options that run one image on each of that many cores."""
    # The threads are not pinned to cores, because the decoders use the same cores.
    return {"NUM_STREAMS": count, "INFERENCE_NUM_THREADS": count, "ENABLE_CPU_PINNING": False}


def compiled(make_model: Callable[[], Any], options: Options, cache: Path | None = None) -> Any:
    """Returns the model, ready to run. `make_model` returns an OpenVINO model or the path of one.

    `cache` is the start of a file name that belongs to this model alone. The rest of the name stands for the CPU and
    the options, since machines can share a home. OpenVINO's own cache is not used, because it needs the model first.
    """
    core = openvino.Core()
    if cache is None:
        return core.compile_model(make_model(), "CPU", options)
    conditions = openvino.__version__, options, [core.get_property("CPU", name) for name in CPU_PROPERTIES]
    file = cache.with_name(f"{cache.name}-{hashlib.sha256(repr(conditions).encode()).hexdigest()[:16]}.blob")
    if not file.exists():
        with replacing(file) as unfinished:
            unfinished.write_bytes(core.compile_model(make_model(), "CPU", options).export_model().getvalue())
    # The first run loads the file too, so that all runs calculate alike.
    return core.import_model(io.BytesIO(file.read_bytes()), "CPU", options)
