"""Giving a Word file or a PDF a password, in memory."""

import io
import zipfile

# msoffcrypto writes a smaller archive to the wrong part of its container, where nothing finds it.
_SMALLEST_ARCHIVE = 4096


def encrypted_docx(data: bytes, password: str) -> bytes:
    from msoffcrypto.method.ecma376_agile import ECMA376Agile

    archive = data if len(data) > _SMALLEST_ARCHIVE else _padded(data)
    return bytes(ECMA376Agile.encrypt(password, io.BytesIO(archive)))


def _padded(data: bytes) -> bytes:
    """With spaces after a part's XML. LibreOffice opens no archive that has a long comment."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as small, zipfile.ZipFile(saved, "w") as large:
        for entry in small.infolist():
            spaces = b" " * _SMALLEST_ARCHIVE * (entry.filename == "[Content_Types].xml")
            large.writestr(zipfile.ZipInfo(entry.filename), small.read(entry) + spaces)
    return saved.getvalue()


def encrypted_pdf(data: bytes, password: str) -> bytes:
    from pypdf import PdfWriter

    writer, saved = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    writer.encrypt(password, algorithm="AES-256")
    writer.write(saved)
    return saved.getvalue()
