import pytest

from stetline.api.comparing import compare_files
from stetline.api.reviewing import review_diff
from tests.docx_builder import write_docx


@pytest.fixture
def reviewed(tmp_path):
    """Reviews two Word files, each given as its blocks."""

    def review(old, new, proofreading=None, **options):
        paths = write_docx(tmp_path / "old.docx", *old), write_docx(tmp_path / "new.docx", *new)
        return review_diff(compare_files(*paths, **options), proofreading=proofreading)

    return review
