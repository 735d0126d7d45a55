"""ONNX Runtime, set up for many small requests side by side."""

import os
from typing import Any


def open_session(graph: bytes) -> Any:
    # Read once, at the import. Without it, a device id and events are kept in the user's home, and uploaded.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # Slow to import, and most commands never need it.

    onnxruntime.disable_telemetry_events()  # For Windows' tracing, which ignores the variable.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # It would keep a plan for each length of text.
    options.enable_cpu_mem_arena = False  # It would keep all that the longest text ever took.
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
