"""Putting the application together."""

import gc

from PySide6.QtWidgets import QApplication

from stetline.storage.records import settings_folder
from stetline.storage.settings import SettingsFile
from stetline_app.comparison.compare_job import CompareJob
from stetline_app.proofreading.proofread_job import ProofreadJob
from stetline_app.shell import faults, theme
from stetline_app.shell.controls import icon
from stetline_app.shell.main_window import MainWindow
from stetline_app.shell.preferences import Preferences
from stetline_app.transcript.transcript_job import TranscriptJob


def start_application() -> QApplication:
    application = QApplication.instance()
    if not isinstance(application, QApplication):
        application = QApplication(["stetline"])
        # The libraries' own objects live for good; searching them for cycles stalls the window.
        gc.freeze()
        faults.watch(application)
    application.setApplicationName("Stetline")
    application.setWindowIcon(icon("stetline"))
    theme.follow_system(application)
    return application


def build_window() -> tuple[MainWindow, CompareJob]:
    preferences = Preferences(SettingsFile(settings_folder()))
    compare = CompareJob(preferences)
    jobs = [compare, ProofreadJob(preferences), TranscriptJob(preferences)]
    return MainWindow(preferences, jobs), compare
