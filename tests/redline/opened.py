"""A Word file with tracked changes, opened for a test without the product's writer."""

import io
import zipfile
from itertools import pairwise
from pathlib import Path

from lxml import etree

from stetline.document.progress import UNWATCHED
from stetline.formats.docx.markup import FALLBACK, R, W
from stetline.formats.docx.read.reader import read_docx
from stetline.formats.docx.read.tracking import KINDS

BRACKETS = {"del": "[--]", "ins": "{++}", "moveFrom": "[<<]", "moveTo": "{>>}"}
PARAGRAPH_ID = "{http://schemas.microsoft.com/office/word/2010/wordml}paraId"
STORIES = [W + name for name in ("body", "hdr", "ftr", "footnote", "endnote", "txbxContent")]
SIGNS = {"drawing": "▣", "footnoteReference": "†", "endnoteReference": "‡", "tab": "\t"}
FIELD_SIGNS = {"begin": "«", "separate": "|", "end": "»"}


class Opened:
    def __init__(self, made):
        self.made = made
        self.data = getattr(made, "data", made)
        with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.xml = {
            name: etree.fromstring(blob)
            for name, blob in self.files.items()
            if name.endswith((".xml", ".rels"))
        }
        self.body = self.xml["word/document.xml"]
        for name, root in self.xml.items():
            self._check(name, root)
        shown = (p for root in self.xml.values() for p in root.iter(W + "p"))
        ids = [p.get(PARAGRAPH_ID) for p in shown if p.get(PARAGRAPH_ID)]
        assert len(set(ids)) == len(ids)

    def _check(self, name, root):
        ids = [e.get(W + "id") for e in root.iter(*KINDS)]
        assert len(set(ids)) == len(ids)
        assert all(map(str.isdecimal, ids))
        links = self.xml.get(name.replace("word/", "word/_rels/") + ".rels", ())
        used = {key for e in root.iter() for n, key in e.items() if n.startswith(R)}
        assert used <= {link.get("Id") for link in links}
        for kind in ("moveFrom", "moveTo", "bookmark", "customXmlIns", "customXmlDel"):
            tag = W + kind + "Range" * (kind != "bookmark")
            starts, ends = ({e.get(W + "id") for e in root.iter(tag + x)} for x in ("Start", "End"))
            assert starts == ends
        for container in root.iter(W + "tc", W + "txbxContent", W + "hdr", W + "footnote"):
            assert next(container.iter(W + "p"), None) is not None

    def faults_in_word(self):
        """Marks that Word cannot settle, and tables that it would join."""
        found = []
        for root in self.xml.values():
            for story in root.iter(*STORIES):
                last = [*blocks_in(story)][-1:]
                if any(e.tag in KINDS and "Change" not in e.tag for p in last for e in marks_of(p)):
                    found.append("the last mark is tracked")
            for container in root.iter(*STORIES, W + "tc"):
                if (W + "tbl",) * 2 in pairwise(e.tag for e in blocks_in(container)):
                    found.append("two tables touch")
        return found

    def count(self, name):
        return sum(1 for root in self.xml.values() for _ in root.iter(W + name))

    def lines(self, part="document"):
        """Each paragraph as “a [-deleted-]{+inserted+} [<moved<]{>moved>} «code|result»”."""
        paragraphs = self.xml[f"word/{part}.xml"].iter(W + "p")
        return [spelt(p) for p in paragraphs if next(p.iterancestors(FALLBACK), None) is None]

    def read(self, accept):
        return read_docx(self.data, Path("redline.docx"), accept, UNWATCHED)

    def texts(self, accept):
        return [paragraph.text for paragraph in self.read(accept).paragraphs]


def blocks_in(container):
    for element in container:
        if element.tag in (W + "p", W + "tbl"):
            yield element
        elif element.tag in (W + "sdt", W + "sdtContent"):
            yield from blocks_in(element)


def marks_of(paragraph):
    return paragraph.iterfind(f"{W}pPr/{W}rPr/*")


def spelt(element):
    name = etree.QName(element).localname
    if name in ("t", "delText", "instrText", "delInstrText"):
        return element.text.strip() if "nstr" in name else element.text or ""
    if name == "fldChar":
        return FIELD_SIGNS[element.get(W + "fldCharType")]
    if name in SIGNS or name == "AlternateContent":
        return SIGNS.get(name, "▣")
    inner = "".join(spelt(e) for e in element if not e.tag.endswith("Pr"))
    if name == "p":
        marks = (etree.QName(e).localname for e in marks_of(element))
        inner += "".join(_bracketed(mark, "¶") for mark in marks if mark in BRACKETS)
    return _bracketed(name, inner) if name in BRACKETS else inner


def _bracketed(name, text):
    return BRACKETS[name][:2] + text + BRACKETS[name][2:]
