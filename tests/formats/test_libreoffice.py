"""LibreOffice is played by a shell script."""

import sys
import tempfile

import pytest

from stetline.document.errors import Cancelled, FileError
from stetline.document.progress import Progress
from stetline.formats import libreoffice
from stetline.formats.reading import read_document
from tests.docx_builder import write_docx, zipped
from tests.locked_files import compound_file

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")

ODT = {
    "mimetype": "application/vnd.oasis.opendocument.text",
    "content.xml": "<office:document-content/>",
}
FILES = {
    "Word 97": compound_file({"WordDocument": b"\xec\xa5", "1Table": b""}),
    "RTF": b"{\\rtf1 Pay.}\r\n",
    "ODT": zipped(ODT),
}


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    return tmp_path / "scratch"


@pytest.fixture
def read_with(tmp_path, monkeypatch, scratch):
    def read_with(script, data=FILES["RTF"], **options):
        program = tmp_path / "soffice"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o700)
        monkeypatch.setattr(libreoffice, "find_program", lambda: program if script else None)
        (tmp_path / "lease.doc").write_bytes(data)
        try:
            return read_document(tmp_path / "lease.doc", **options)
        finally:
            assert not list(scratch.iterdir())

    return read_with


@pytest.mark.parametrize("name", FILES)
def test_file_is_converted_with_macros_off(tmp_path, read_with, name):
    result = write_docx(tmp_path / "result.docx", "Pay.")
    settings = "profile/user/registrymodifications.xcu"
    script = f"grep -q DisableMacrosExecution {settings} && cp '{result}' document.docx"
    document = read_with(script, FILES[name])
    assert (document.name, document.paragraphs[0].text) == ("lease.doc", "Pay.")
    assert name in document.notices[0]


@pytest.mark.parametrize("name", FILES)
def test_without_libreoffice_the_message_says_what_to_do(read_with, name):
    with pytest.raises(FileError, match=f"{name}.*LibreOffice is installed.*Save As"):
        read_with("", FILES[name])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FILES["RTF"], "could not convert"),
        (b"{\\rtf1 {\\b Pay} the Re", "incomplete"),
        (b"{\\rtf1 {\\b Pay}", "incomplete"),
        (compound_file({"WordDocument": bytes(11) + b"\x01", "1Table": b""}), "password-protected"),
        (zipped(ODT | {"content.xml": b"\x8f\x02"}), "encrypted"),
        (zipped(ODT | {"content.xml": "<!DOCTYPE a><office:document-content/>"}), "DOCTYPE"),
    ],
)
def test_refusals(read_with, data, cause):
    with pytest.raises(FileError, match=cause):
        read_with("exit 1", data)


def test_conversion_has_a_time_limit(read_with, monkeypatch):
    monkeypatch.setattr(libreoffice, "SECONDS", 0)
    with pytest.raises(FileError, match="did not convert within"):
        read_with("sleep 60")


def test_conversion_can_be_cancelled(read_with, scratch):
    with pytest.raises(Cancelled):
        read_with("sleep 60", progress=Progress(cancel=lambda: any(scratch.iterdir())))
