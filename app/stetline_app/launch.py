"""Opening the window. Qt is imported only when it is, so that the command line starts quickly."""

import signal
from pathlib import Path

from stetline.system.signals import stop
from stetline_app.display import checked_display


def open_window(old: Path | None = None, new: Path | None = None) -> int:
    """Run the window until it is closed, on a comparison if both versions are given."""
    with checked_display():
        from stetline_app.window.application import start_application

        application = start_application()

    from stetline_app.window.application import answering_signals, build_window

    signal.signal(signal.SIGINT, stop)  # Python's own handler would print a traceback.
    window, compare = build_window()

    def prepare() -> None:
        window.painted.disconnect(prepare)
        compare.prepare()

    window.painted.connect(prepare)
    window.show()
    compare.begin_with(old, new)
    with answering_signals():
        return application.exec()
