import pytest

from stetline.document.errors import FileError, PasswordError
from stetline.formats.reading import read_document, read_plain_text
from tests.locked_files import locked_docx
from tests.pdf_builder import lines, pdf, write_pdf

RENT = "Pay the Rent."


@pytest.fixture(params=["docx", "pdf"])
def locked(request, tmp_path):
    path = tmp_path / f"lease.{request.param}"
    is_word = request.param == "docx"
    path.write_bytes(locked_docx(RENT, "rye") if is_word else pdf(lines(RENT), password="rye"))
    return path


@pytest.mark.parametrize("password", ["rye", ["oats", "\ud800", "", "rye"]])
def test_password_opens_it_in_memory(locked, password):
    document = read_document(locked, password=password)
    assert [p.text for p in document.paragraphs] == [RENT]
    assert (document.password, document.notices) == ("rye", ())
    assert "rye" not in repr(document)
    assert list(locked.parent.iterdir()) == [locked]


@pytest.mark.parametrize(
    ("password", "cause"), [((), "is password-protected"), ("Rye", "does not open")]
)
def test_missing_or_wrong_password(locked, password, cause):
    with pytest.raises(PasswordError, match=cause):
        read_document(locked, password=password)


def test_protected_file_is_not_plain_text(locked):
    assert read_plain_text(locked) is None


def test_pdf_that_only_restricts_its_use_needs_no_password(tmp_path):
    document = read_document(write_pdf(tmp_path / "a.pdf", lines(RENT), password=""))
    assert (document.paragraphs[0].text, document.notices) == (RENT, ())


def test_key_that_would_take_minutes_to_try_is_refused(tmp_path):
    data = locked_docx(RENT, "rye").replace(
        b'spinCount="10" saltSize="16"', b'spinCount="9000000"'.ljust(28)
    )
    (tmp_path / "a.docx").write_bytes(data)
    with pytest.raises(FileError, match="even with a password"):
        read_document(tmp_path / "a.docx", password="rye")
