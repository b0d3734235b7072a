import pytest

from stetline.api.comparing import compare_files
from stetline.comparison.options import NOTHING
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.docx_builder import write_docx
from tests.redline.opened import Opened


@pytest.fixture
def compared(tmp_path):
    """Compares two Word files, each given as its blocks."""

    def compare(old, new, old_parts=None, new_parts=None, ignoring=NOTHING):
        return compare_files(
            write_docx(tmp_path / "old.docx", *old, **old_parts or {}),
            write_docx(tmp_path / "new.docx", *new, **new_parts or {}),
            ignoring=ignoring,
        )

    return compare


@pytest.fixture
def redline(compared):
    """The redline of two Word files, which must pass its self-check."""

    def make(*versions, ignoring=NOTHING, **options):
        made = make_redline(compared(*versions, ignoring=ignoring), RedlineOptions(**options))
        assert made.faults == ()
        return Opened(made)

    return make
