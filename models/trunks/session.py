"""ONNX Runtime, set up for many small requests side by side."""

from typing import Any

from models.artifacts.artifact import Artifact


def open_session(artifact: Artifact) -> Any:
    import onnxruntime  # Slow to import, and most commands never need it.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # It would keep a plan for each length of text.
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(artifact.arrays["graph"].tobytes(), options, ["CPUExecutionProvider"])
