import io
import struct
import zipfile

import pytest

from stetline.document.errors import FileError
from stetline.formats import limits
from stetline.formats.docx.package import saving
from stetline.formats.docx.package.strict import transitional
from stetline.formats.reading import read_document, read_plain_text
from stetline.formats.refusals import Refusal
from tests.docx_builder import (
    MAIN,
    OOXML,
    docx_parts,
    footnote,
    para,
    picture,
    relationship,
    table,
    zipped,
)
from tests.locked_files import compound_file

PARTS = docx_parts(para("Pay", footnote("Net."), level=0), header="Draft")
WHOLE = zipped(PARTS)


def swapped(*swaps):
    parts = PARTS
    for old, new in swaps:
        parts = {name.replace(old, new): xml.replace(old, new) for name, xml in parts.items()}
    return parts


def without(name):
    return {key: content for key, content in PARTS.items() if key != name}


def nested_tables(depth):
    opening, closing = table(["{}"]).split(para("{}"))
    return zipped(docx_parts(opening * depth + para() + closing * depth))


STRICT = swapped(
    (f"{OOXML}/wordprocessingml/2006/", "http://purl.oclc.org/ooxml/wordprocessingml/"),
    (f"{OOXML}/officeDocument/2006/", "http://purl.oclc.org/ooxml/officeDocument/"),
)
FORGIVEN = {
    "strict": STRICT,
    "utf-16": {name: xml.encode("utf-16") for name, xml in PARTS.items()},
    "strict utf-16": {name: xml.encode("utf-16") for name, xml in STRICT.items()},
    "renamed": swapped(("document.xml", "text%202.xml")),
    "prefix": swapped(("<w:", "<n:"), ("</w:", "</n:"), (" w:", " n:"), ("xmlns:w=", "xmlns:n=")),
    "template": swapped(("document.main", "template.main")),
    "capitals": {name.upper(): xml for name, xml in PARTS.items()},
    "backslashes": {name.replace("/", "\\"): xml for name, xml in PARTS.items()},
    "no content types": without("[Content_Types].xml"),
    "no root links": without("_rels/.rels"),
    "dangling": swapped(
        ("</Relationships>", relationship("z", "image", "../NULL") + "</Relationships>")
    ),
}
REFUSED = {
    "empty": (b"", "empty"),
    "truncated": (WHOLE[:-200], "damaged"),
    "text": (b"Pay the fee.", "damaged"),
    "rights-managed": (compound_file({"EncryptedPackage": b""}), "encrypted"),
    "word 95": (compound_file({"WordDocument": b""}), "Word 97.*Save As"),
    "outlook": (compound_file({"__properties_version1.0": b""}), "no attached document"),
    "broken compound file": (compound_file({"WordDocument": b""})[:600], "damaged"),
    "photograph": (b"\xff\xd8\xff\xe0", "picture is damaged"),
    "html": (b"<!DOCTYPE html><p>Pay", "HTML"),
    "flat": (b'<?xml version="1.0"?><pkg:package/>', "Flat XML"),
    "ods": (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "OpenDocument"),
    "archive": (zipped({"a.docx": WHOLE}), "zip archive"),
    "excel": (zipped(swapped(("wordprocessingml.doc", "spreadsheetml.doc"))), "Excel"),
    "slides": (zipped(swapped(("wordprocessingml.doc", "presentationml.doc"))), "PowerPoint"),
    "no main part": (zipped(without(MAIN)), "damaged"),
    "header": (zipped(swapped(("</w:hdr>", ""))), "its header cannot be read"),
    "notes": (zipped(swapped(("</w:footnotes>", ""))), "its footnotes cannot be read"),
    "numbering": (zipped(swapped(("</w:numbering>", ""))), "its clause numbering"),
    "two bodies": (zipped(PARTS | {MAIN.upper(): "<other/>"}), "damaged"),
    "nesting": (nested_tables(200), "nested too deeply"),
    "doctype": (zipped(PARTS | {MAIN: '<!DOCTYPE a [<!ENTITY b "c">]>' + PARTS[MAIN]}), "DOCTYPE"),
}


@pytest.mark.parametrize("name", FORGIVEN)
def test_what_word_forgives(read_parts, name):
    paragraphs = read_parts(FORGIVEN[name]).paragraphs
    assert [p.number + p.text[:5] for p in paragraphs] == ["1.Pay\ufffc", "Net.", "Draft"]


@pytest.mark.parametrize("name", REFUSED)
def test_refusal_names_the_file_and_the_cause(tmp_path, name):
    data, cause = REFUSED[name]
    path = tmp_path / "draft.docx"
    path.write_bytes(data)
    with pytest.raises(FileError, match=rf"\A[^\n]*draft\.docx: [^\n]*{cause}[^\n]*\Z"):
        read_document(path)


@pytest.mark.parametrize("reader", [read_document, read_plain_text])
def test_files_that_are_no_documents(tmp_path, reader):
    (tmp_path / "~$aft.docx").write_bytes(b"\x03Ann".ljust(162))
    (tmp_path / "photo.txt").write_bytes(bytes(range(256)) * 4)
    causes = {"gone": "not be found", "": "folder", "~$aft.docx": "owner", "photo.txt": "neither"}
    for name, cause in causes.items():
        with pytest.raises(FileError) as refusal:
            reader(tmp_path / name)
        assert cause in refusal.value.cause


def test_locked_file(tmp_path, monkeypatch):
    def locked(_path):
        raise PermissionError

    (tmp_path / "a.docx").write_bytes(WHOLE)
    monkeypatch.setattr("stetline.formats.reading.read_shared", locked)
    with pytest.raises(FileError, match="no permission"):
        read_document(tmp_path / "a.docx")


@pytest.mark.parametrize("name", ["FILE", "UNPACKED", "XML", "PARTS", "WORDS"])
def test_refusal_states_the_limit(read_parts, monkeypatch, name):
    monkeypatch.setattr(limits, name, limits.Limit(2, "units"))
    with pytest.raises(FileError, match=r"too large to read safely \(the limit is 2 units\)"):
        read_parts(PARTS)


@pytest.mark.parametrize("name", ["TEXT", "WORDS", "PARAGRAPHS"])
def test_limits_of_plain_text(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, name, limits.Limit(2, "units"))
    (tmp_path / "a.txt").write_text("Pay\nthe\nRent.")
    with pytest.raises(FileError, match="too large"):
        read_document(tmp_path / "a.txt")


@pytest.mark.parametrize(("piece", "unit"), [(b"<w:p/>", "paragraphs"), (b" a b c d e", "words")])
def test_huge_part_is_refused_before_it_is_parsed(piece, unit):
    with pytest.raises(Refusal, match=unit):
        limits.check_markup(piece * 500_001)


def test_part_larger_than_it_declares(tmp_path):
    data = bytearray(zipped(PARTS | {"last.bin": bytes(1_000_000)}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 10)
    (tmp_path / "a.docx").write_bytes(data)
    with pytest.raises(FileError, match="damaged"):
        read_document(tmp_path / "a.docx")


def test_deep_tables_within_the_limit_are_read(tmp_path):
    (tmp_path / "a.docx").write_bytes(nested_tables(80))
    assert len(read_document(tmp_path / "a.docx").paragraphs) == 1


def test_word_file_is_known_by_its_content(tmp_path):
    (tmp_path / "a.txt").write_bytes(WHOLE)
    assert not read_document(tmp_path / "a.txt").is_plain_text
    assert read_plain_text(tmp_path / "a.txt") is None


def test_package_saves_its_parts_unchanged(read_parts):
    parts = docx_parts(para("Pay", picture("seal")))
    saved = io.BytesIO(saving.zipped(read_parts(parts).package))
    with zipfile.ZipFile(saved) as archive:
        assert archive.read(MAIN).decode() == parts[MAIN]
        assert archive.read("word/image0.png") == b"seal"


def test_strict_units_become_the_usual_ones():
    strict = (
        b'<w:p xmlns:w="http://purl.oclc.org/ooxml/wordprocessingml/main"><w:ind w:start="36pt"/>'
        b'<w:sz w:val="10.5pt"/><a:tint val="50%"/><w:listEntry w:val="5%"/><w:t>="5%"</w:t></w:p>'
    )
    assert transitional(strict).endswith(
        b'<w:ind w:start="720"/><w:sz w:val="21"/><a:tint val="50000"/>'
        b'<w:listEntry w:val="5%"/><w:t>="5%"</w:t></w:p>'
    )
