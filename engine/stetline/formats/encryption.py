"""Giving a Word file or a PDF a password, in memory."""

import io
import zipfile

# msoffcrypto writes a smaller archive to the wrong part of its container, where nothing finds it.
_SMALLEST_ARCHIVE = 4096


def encrypted_docx(data: bytes, password: str) -> bytes:
    from msoffcrypto.method.ecma376_agile import ECMA376Agile

    archive = io.BytesIO(data)
    if len(data) <= _SMALLEST_ARCHIVE:
        with zipfile.ZipFile(archive, "a") as padded:
            padded.comment = b" " * _SMALLEST_ARCHIVE
        archive.seek(0)
    return bytes(ECMA376Agile.encrypt(password, archive))


def encrypted_pdf(data: bytes, password: str) -> bytes:
    from pypdf import PdfWriter

    writer, saved = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    writer.encrypt(password, algorithm="AES-256")
    writer.write(saved)
    return saved.getvalue()
