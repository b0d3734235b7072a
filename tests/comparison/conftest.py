import pytest

from stetline.api.comparing import compare_files
from stetline.comparison.comparing import compare_documents
from stetline.formats.reading import read_document
from tests.comparison.laws import check_laws
from tests.comparison.pdf.printing import listed
from tests.docx_builder import write_docx
from tests.pdf_builder import write_pdf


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


@pytest.fixture
def against_pdf(tmp_path):
    """Compares a Word file, given as its blocks, with a PDF, given as its pages."""

    def compare(blocks, *pages, **options):
        draft = read_document(write_docx(tmp_path / "a.docx", *blocks, **options))
        return compare_documents(draft, read_document(write_pdf(tmp_path / "b.pdf", *pages)))

    return compare


@pytest.fixture
def pdf_changes(against_pdf):
    return lambda *given, **options: listed(against_pdf(*given, **options))


@pytest.fixture
def between_pdfs(tmp_path):
    def between_pdfs(old, new):
        files = write_pdf(tmp_path / "a.pdf", *old), write_pdf(tmp_path / "b.pdf", *new)
        return listed(compare_documents(*map(read_document, files)))

    return between_pdfs
