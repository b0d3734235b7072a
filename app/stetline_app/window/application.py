"""Putting the application together. A job's code is loaded when its tab is first shown."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from stetline_app.window.jobs.compare.commands import add_commands
from stetline_app.window.jobs.compare.compare_job import CompareJob
from stetline_app.window.jobs.life_cycle import Job
from stetline_app.window.main_window import MainWindow
from stetline_app.window.shell import faults, theme
from stetline_app.window.shell.controls import icon
from stetline_app.window.shell.preferences import Preferences


def start_application() -> QApplication:
    application = QApplication.instance()
    if not isinstance(application, QApplication):
        application = QApplication(["stetline"])
        # The libraries' own objects live for good; searching them for cycles stalls the window.
        gc.freeze()
        faults.watch(application)
    application.setApplicationName("Stetline")
    application.setWindowIcon(icon("stetline"))
    theme.start(application)
    return application


@contextmanager
def answering_signals() -> Iterator[None]:
    """Python handles a signal only when it next runs, which in an idle window may be never."""
    if sys.platform == "win32":  # which ends a window without a signal
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        yield
    else:
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        notifier = QSocketNotifier(reading, QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: os.read(reading, 1))
        earlier = signal.set_wakeup_fd(writing)
        try:
            yield
        finally:
            signal.set_wakeup_fd(earlier)
            notifier.setEnabled(False)
            os.close(reading)
            os.close(writing)


def build_window() -> tuple[MainWindow, CompareJob]:
    preferences = Preferences()
    add_commands(compare := CompareJob(preferences))
    jobs = {
        "Compare": lambda: compare,
        "Proofread": lambda: _proofread(preferences),
        "Transcript": lambda: _transcript(preferences),
    }
    return MainWindow(preferences, jobs), compare


def _proofread(preferences: Preferences) -> Job[Any]:
    from stetline_app.window.jobs.proofread.commands import add_commands
    from stetline_app.window.jobs.proofread.proofread_job import ProofreadJob

    add_commands(job := ProofreadJob(preferences))
    return job


def _transcript(preferences: Preferences) -> Job[Any]:
    from stetline_app.window.jobs.transcript.commands import add_commands
    from stetline_app.window.jobs.transcript.transcript_job import TranscriptJob

    add_commands(job := TranscriptJob(preferences))
    return job
