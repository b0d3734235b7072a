"""Starts and saves a new Word file with python-docx. It has no properties and names no author."""

from io import BytesIO

import docx
from docx.document import Document as WordDocument
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

CURRENT_WORD = "15"  # an earlier version opens in compatibility mode


def new_word_document() -> WordDocument:
    """The template has an author, dates and a thumbnail of its own, which must not be passed on."""
    document = docx.Document()
    links = document.part.package.rels
    for key, link in list(links.items()):
        if link.reltype != RELATIONSHIP_TYPE.OFFICE_DOCUMENT:
            del links[key]
    for key, link in list(document.part.rels.items()):
        if link.reltype == RELATIONSHIP_TYPE.CUSTOM_XML:
            del document.part.rels[key]
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), CURRENT_WORD)
    return document


def word_bytes(document: WordDocument) -> bytes:
    saved = BytesIO()
    document.save(saved)
    return saved.getvalue()
