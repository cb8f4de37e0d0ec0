"""OpenVINO without its usage reports. Import it from here only."""

import sys

# Importing OpenVINO sends a report, unless this package is missing: it then uses a stub.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

import openvino  # noqa: E402

__all__ = ["openvino"]
