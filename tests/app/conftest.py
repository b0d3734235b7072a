import pytest


@pytest.fixture(scope="session")
def application(qapp):
    from stetline_app.window.application import start_application

    return start_application()


@pytest.fixture
def open_reader(application, qtbot, tmp_path):
    """Opens a window each time it is called, on the same settings."""
    from tests.app.reader import Reader

    application.clipboard().clear()
    yield lambda: Reader(qtbot, tmp_path)
    # The offscreen platform crashes at exit if its clipboard still holds data that Python made.
    application.clipboard().clear()


@pytest.fixture
def reader(open_reader):
    return open_reader()
