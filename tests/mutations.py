"""Seeded damage to our own Word files and PDFs, and the law that reading one must keep."""

import io
import re
import zipfile
from copy import deepcopy
from functools import cache
from random import Random

from lxml import etree

from stetline.comparison.comparing import compare_documents
from stetline.document.errors import FileError
from stetline.formats.reading import read_document
from tests import docx_builder as word
from tests import pdf_builder as printed
from tests.locked_files import locked_docx

PASSWORD = "rye"
RENT = "The Tenant shall pay the Rent within 30 days, without any deduction."
VALUES = (
    "",
    "0",
    "-1",
    "1",
    "9",
    "255",
    "1e9",
    "99999999999999999999",
    "nan",
    "x",
    "../..",
    "²",
    "%1%9",
)
TEXTS = (
    "",
    " ",
    "\t",
    "\ufffc",
    "\u2029",
    "\u0301",
    "\u202e",
    "PAGE",
    'HYPERLINK "',
    "SYMBOL 0x",
    "." * 3000,
)
FIGURES = (b"0", b"-1", b"0.0001", b"99999999999", b"-400", b"1", b"7", b"300", b"")


@cache
def word_parts():
    return word.docx_parts(
        word.heading("Lease"),
        word.para(RENT, word.footnote("Net of tax."), word.endnote("See below."), level=0),
        word.para(word.inserted("Now "), word.deleted("Then "), word.hidden("only"), level=1),
        word.para(word.field("REF a \\h", "1.1"), word.link("https://example.invalid", "terms")),
        word.para(word.text_box("Deposit", word.table(["500"])), word.picture("seal")),
        word.section_break(word.margin("header", "Cover", slot="first") + "<w:titlePg/>"),
        word.table(
            word.row(word.cell("Service", properties=word.val("gridSpan", 2))),
            word.row(
                word.cell("Cleaning", properties="<w:vMerge/>"), word.cell(word.table(["90"]))
            ),
        ),
        word.control(word.para(word.run('<w:sym w:font="Wingdings" w:char="F0FE"/>'), level=2)),
        header="Lease of Unit 4",
        footer=word.para(word.PAGE),
    )


@cache
def pdf_pages():
    def furniture(number):
        return printed.text(72, 40, "Lease of Unit 4") + printed.text(
            300, 750, f"Page {number} of 2"
        )

    cells = (("Service", "Fee"), ("Cleaning", "90"), ("Deposit....", "500"))
    table = "".join(
        printed.text(72 + 200 * x, 100 + 24 * y, words)
        for y, row in enumerate(cells)
        for x, words in enumerate(row)
    )
    clause = printed.wrapped("Lease", f"1. {RENT}") + printed.raised(260, 236, "1")
    note = (
        printed.rule(72, 690, 140) + printed.raised(72, 704, "1") + printed.text(78, 704, "Net.", 8)
    )
    rest = printed.lines("1.1 Now the non-", "exclusive terms") + printed.picture(72, 400, 90, 90)
    return furniture(1) + table + clause + note, furniture(2) + table + rest


def with_bytes_damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 8))):
        at, length = rng.randrange(len(data) or 1), rng.choice((1, 1, 2, 4, 60))
        other = rng.randrange(len(data) or 1)
        fillings = (
            rng.randbytes(length),
            bytes(length),
            b"\xff" * length,
            data[other : other + length],
            b"",
        )
        data[at : at + length] = rng.choice(fillings)
    return bytes(data[: rng.randrange(len(data) + 1)] if rng.random() < 0.05 else data)


def with_xml_damaged(xml, rng):
    root = etree.fromstring(xml)
    for _ in range(rng.choice((1, 3, 10))):
        elements = list(root.iter())
        element, other, way = rng.choice(elements), rng.choice(elements), rng.randrange(7)
        parent, attributed = element.getparent(), [each for each in elements if each.attrib]
        if way < 2 and attributed:
            element = rng.choice(attributed)
            name = rng.choice(element.keys())
            element.set(name, rng.choice((*VALUES, *rng.choice(attributed).values())))
            if rng.random() < 0.2:
                del element.attrib[name]
        elif way == 2:
            rng.choice([each for each in elements if each.text] or elements).text = rng.choice(
                TEXTS
            )
        elif way == 3:
            element.tag = other.tag
        elif way == 4:
            element.insert(rng.randint(0, len(element)), deepcopy(other))
        elif parent is not None:
            at = parent.index(element)
            parent[at : at + 1] = list(element) if way == 5 else []
    return etree.tostring(root)


def damaged_docx(rng, sample=None):
    if sample is None:
        parts = dict(word_parts())
    else:
        with zipfile.ZipFile(io.BytesIO(sample)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice(
        [word.MAIN] * 8 + [name for name in parts if name.endswith((".xml", ".rels"))]
    )
    content, way = parts[name], rng.random()
    content = content if isinstance(content, bytes) else content.encode()
    if way < 0.15:
        return with_bytes_damaged(word.zipped(parts), rng)
    if way < 0.2:
        return with_bytes_damaged(locked_docx(RENT, PASSWORD), rng)
    if way < 0.25:
        parts[rng.choice([*parts, "../a.xml", "word/"])] = parts.pop(name)
    else:
        parts[name] = (with_bytes_damaged if way < 0.3 else with_xml_damaged)(content, rng)
    return word.zipped(parts)


def damaged_pdf(rng):
    way = rng.random()
    if way < 0.3:
        password = PASSWORD if way < 0.05 else None
        return with_bytes_damaged(printed.pdf(*pdf_pages(), password=password), rng)
    pages = [page.splitlines(keepends=True) for page in pdf_pages()]
    for _ in range(rng.choice((0, 2, 8))):
        page, line = rng.choice(pages), rng.choice(rng.choice(pages))
        page[rng.randrange(len(page))] = line
    share = rng.choice((0.003, 0.03))

    def figure(found):
        return rng.choice(FIGURES) if rng.random() < share else found[0]

    pages = ["".join(page).encode() for page in pages]
    pages = [re.sub(rb"(?<= )\d+(?= )", figure, page).decode() for page in pages]
    data = printed.pdf(*pages)
    return re.sub(rb"(?<=[ \[])\d+", figure, data) if way < 0.4 else data


def is_read(path, originals):
    """Whether the file is read. If so it can be compared, and if not the refusal is one line."""
    try:
        document = read_document(path, password=PASSWORD)
    except FileError as refusal:
        cause = refusal.cause
    else:
        for paragraph in document.paragraphs:
            edges = [0, *(span.end for span in paragraph.spans)]
            assert [span.start for span in paragraph.spans] == edges[:-1]
            assert edges[-1] == len(paragraph.text)
        for original in originals:
            compare_documents(original, document)
        return True
    assert cause.endswith((".", "”.")), cause
    assert "\n" not in cause
    return False


def originals(folder):
    (folder / "whole.docx").write_bytes(word.zipped(word_parts()))
    printed.write_pdf(folder / "whole.pdf", *pdf_pages())
    return [read_document(folder / name) for name in ("whole.docx", "whole.pdf")]


def write_mutant(folder, seed, sample=None):
    """Odd seeds give PDFs, and even ones Word files."""
    rng, path = Random(seed), folder / f"mutant.{'pdf' if seed % 2 else 'docx'}"
    path.write_bytes(damaged_pdf(rng) if seed % 2 else damaged_docx(rng, sample))
    return path
