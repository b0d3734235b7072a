"""How large a file may be. Each limit lies far above real use, and is checked before the work."""

import re
from itertools import islice
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipInfo

from stetline.formats import refusals
from stetline.formats.refusals import Refusal

MIB = 2**20
ENCRYPTED = 0x1  # a zip entry's flag
SMALL_PART = 2 * MIB  # too small to pass a limit
PLAIN_WORD = re.compile(rb" [A-Za-z]+(?=[ ,.<])")  # which no tag or attribute's name looks like


class Limit(NamedTuple):
    most: int
    unit: str
    unit_size: int = 1
    remedy: str = refusals.SPLIT_IT

    def check(self, amount: int) -> None:
        if amount > self.most * self.unit_size:
            raise Refusal(refusals.too_large(f"{self.most:,} {self.unit}", self.remedy))


FILE = Limit(512, "MiB", MIB)  # Word's own limit
UNPACKED = Limit(768, "MiB unpacked", MIB)  # pictures included
# Parsed XML takes about ten times its size in memory; this is some 10,000 pages.
XML = Limit(200, "MiB of text and markup", MIB)
PARTS = Limit(20_000, "parts")
TEXT = Limit(64, "MiB of plain text", MIB)
MAIL = Limit(200, "MiB for an email", MIB)  # mail servers stop at 150
WORDS = Limit(2_000_000, "words")  # some 4,000 pages
PARAGRAPHS = Limit(500_000, "paragraphs")  # each cell of a table holds one
PAGES = Limit(5_000, "pages")
SCANNED_PAGES = Limit(500, "scanned pages")
# A3 at 600 dots to the inch.
PAGE_PIXELS = Limit(70, "million pixels on a page", 10**6, "Scan it at 300 dots an inch.")
PAGE_LETTERS = Limit(200_000, "characters on a page")  # small print has 10,000


def is_xml(name: str) -> bool:
    return name.lower().endswith((".xml", ".rels"))


def check_markup(xml: bytes) -> None:
    """Before it is parsed, by counts that can only be too low."""
    XML.check(len(xml))
    if len(xml) > SMALL_PART:
        PARAGRAPHS.check(xml.count(b"</w:p>") + xml.count(b"<w:p/>"))
        if xml.count(b" ") - xml.count(b'="') > WORDS.most:
            WORDS.check(sum(1 for _ in islice(PLAIN_WORD.finditer(xml), WORDS.most + 1)))


def check_archive(members: list[ZipInfo]) -> None:
    if any(member.flag_bits & ENCRYPTED for member in members):
        raise Refusal(refusals.ENCRYPTED)
    PARTS.check(len(members))
    XML.check(sum(member.file_size for member in members if is_xml(member.filename)))
    UNPACKED.check(sum(member.file_size for member in members))
    # The formats allow no other methods, and Python cannot bound their output.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise Refusal(refusals.DAMAGED)
