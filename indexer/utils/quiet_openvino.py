"""OpenVINO without its usage reports. Import it from here only."""

import sys

# Importing OpenVINO sends a report, unless this package is missing: it then uses a stub.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
# It would also load its model converter, which only `export` needs.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]

import openvino  # noqa: E402

del sys.modules["openvino.tools.ovc"]

__all__ = ["openvino"]
