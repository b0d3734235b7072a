"""How long after its launch the window is on screen, beside an empty Qt window. Needs xdotool."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

EMPTY = """
from PySide6.QtWidgets import QApplication, QWidget
application = QApplication()
window = QWidget(windowTitle="Stetline")
window.show()
application.exec()
"""
BETWEEN_LOOKS = 0.02  # seconds


def seconds_to_window(command):
    with tempfile.TemporaryDirectory() as settings:
        started = time.perf_counter()
        process = subprocess.Popen(command, env=os.environ | {"STETLINE_CONFIG_DIR": settings})
        look = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(process.pid)]
        while subprocess.run([*look, "--name", "Stetline"], capture_output=True).returncode:
            if process.poll() is not None:
                sys.exit(f"{command[0]} ended without a window.")
            time.sleep(BETWEEN_LOOKS)
        seconds = time.perf_counter() - started
        process.kill()
        process.wait()
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=Path(sys.executable).with_name("stetline"))
    parser.add_argument("--runs", type=int, default=7)
    arguments = parser.parse_args()
    commands = [arguments.program], [sys.executable, "-c", EMPTY]
    rounds = [[seconds_to_window(each) for each in commands] for _ in range(arguments.runs)]
    ours, empty = map(median, zip(*rounds, strict=True))
    print(f"Stetline {ours:.2f} s, an empty window {empty:.2f} s: {ours / empty:.1f} times")


if __name__ == "__main__":
    main()
