import pytest

from stetline.api.comparing import compare_files
from tests.compare.laws import check_laws
from tests.docx_builder import write_docx


@pytest.fixture
def word(tmp_path):
    """Compares two Word files, each given as its blocks, and checks the laws on the way."""

    def compare(old, new, old_parts=None, new_parts=None, **options):
        diff = compare_files(
            write_docx(tmp_path / "old.docx", *old, **old_parts or {}),
            write_docx(tmp_path / "new.docx", *new, **new_parts or {}),
            **options,
        )
        check_laws(diff)
        return diff

    return compare
