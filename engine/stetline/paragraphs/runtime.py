"""Running an exported network on onnxruntime, with its telemetry off."""

import os
from pathlib import Path

from stetline.paragraphs.folder import damaged
from stetline.paragraphs.lexicon import Floats, Indices
from stetline.system.cores import core_count

# A window is too small a job to share among more threads.
_MOST_THREADS = 4
_ONLY_FATAL_MESSAGES = 4


class Network:
    def __init__(self, path: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(core_count(), _MOST_THREADS)
        options.log_severity_level = _ONLY_FATAL_MESSAGES
        # Idle threads would otherwise spin, and take the processor from the window.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._folder = path.parent
        try:
            self._session = onnxruntime.InferenceSession(
                path, options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # onnxruntime's errors share no narrower class.
            raise damaged(self._folder) from error
        self._inputs = [each.name for each in self._session.get_inputs()]

    def __call__(self, **inputs: Indices | Floats) -> Floats:
        """Inputs that the network does not use, such as phones, are left out."""
        try:
            result: Floats = self._session.run(None, {n: inputs[n] for n in self._inputs})[0]
        except Exception as error:
            raise damaged(self._folder) from error
        return result
