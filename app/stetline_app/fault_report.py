"""A report of an unforeseen error that is safe to send: where it happened, and nothing it said.

An error's message, like a variable or a file's name, may quote a client's document.
"""

import platform
import traceback
from importlib.metadata import version
from pathlib import Path

MOST_FRAMES = 40  # of a runaway recursion, the innermost
MOST_CAUSES = 5


def fault_report(error: BaseException) -> str:
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    lines = [f"Stetline {version('stetline')}, Python {platform.python_version()}, {system}"]
    cause: BaseException | None = error
    for _ in range(MOST_CAUSES):
        if cause is None:
            break
        lines += ["", type(cause).__name__ if cause is error else f"After {type(cause).__name__}"]
        for frame, line in list(traceback.walk_tb(cause.__traceback__))[-MOST_FRAMES:]:
            # The module and not its path, which holds the user's name.
            module = frame.f_globals.get("__name__") or Path(frame.f_code.co_filename).name
            lines.append(f"  {module}, line {line}, in {frame.f_code.co_name}")
        cause = cause.__cause__ or cause.__context__
    return "\n".join(lines)
