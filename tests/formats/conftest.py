import pytest

from stetline.formats.reading import read_document
from tests.docx_builder import write_docx, zipped


@pytest.fixture
def read(tmp_path):
    """Reads a document of the given blocks."""

    def read(*blocks, tracked="accept", **options):
        return read_document(write_docx(tmp_path / "a.docx", *blocks, **options), tracked=tracked)

    return read


@pytest.fixture
def texts(read):
    return lambda *blocks, **options: [p.text for p in read(*blocks, **options).paragraphs]


@pytest.fixture
def read_parts(tmp_path):
    def read_parts(parts):
        path = tmp_path / "a.docx"
        path.write_bytes(zipped(parts))
        return read_document(path)

    return read_parts
