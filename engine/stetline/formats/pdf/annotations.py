"""What was added on top of a page: notes, stamps, handwriting and the fields of a form."""

import ctypes
import hashlib
import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, NamedTuple

from pypdfium2 import PdfDocument, raw

from stetline.formats.pdf.glyphs import turned_box
from stetline.formats.pdf.pages import EMPTY_BOX, TICKED_BOX, Box

FIELD, TYPED_NOTE = "form field", "typed note"
NAMES = {
    raw.FPDF_ANNOT_TEXT: "sticky note",
    raw.FPDF_ANNOT_FREETEXT: TYPED_NOTE,
    raw.FPDF_ANNOT_LINE: "line",
    raw.FPDF_ANNOT_SQUARE: "box",
    raw.FPDF_ANNOT_CIRCLE: "circle",
    raw.FPDF_ANNOT_POLYGON: "outline",
    raw.FPDF_ANNOT_POLYLINE: "line",
    raw.FPDF_ANNOT_HIGHLIGHT: "highlighting",
    raw.FPDF_ANNOT_UNDERLINE: "underlining",
    raw.FPDF_ANNOT_SQUIGGLY: "underlining",
    raw.FPDF_ANNOT_STRIKEOUT: "strike-out",
    raw.FPDF_ANNOT_STAMP: "stamp",
    raw.FPDF_ANNOT_CARET: "insertion mark",
    raw.FPDF_ANNOT_INK: "handwriting",
    raw.FPDF_ANNOT_FILEATTACHMENT: "attachment",
    raw.FPDF_ANNOT_REDACT: "redaction",
    raw.FPDF_ANNOT_WIDGET: FIELD,
}


class Annotation(NamedTuple):
    name: str
    edges: tuple[float, float, float, float]  # in the file's own coordinates
    words: str = ""  # a note's text, or a field's value
    digest: str = ""  # of a file that it holds

    def box(self, angle: int) -> Box:
        return turned_box(*self.edges, angle)


def annotations_of(page: Any) -> Iterator[Annotation]:
    for annotation in _each_annotation(page):
        kind, rect = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(annotation, rect)
        left, right = sorted((rect.left, rect.right))
        bottom, top = sorted((rect.bottom, rect.top))
        edges = left, bottom, right, top
        if kind in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP) or not math.isfinite(sum(edges)):
            continue
        if kind != raw.FPDF_ANNOT_WIDGET:
            file = raw.FPDFAnnot_GetFileAttachment(annotation)
            digest = file_digest(file) if file else ""
            name = NAMES.get(kind, "annotation")
            yield Annotation(name, edges, _entry(annotation, b"Contents"), digest)
        elif not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            if state := _state(annotation):
                yield Annotation(EMPTY_BOX if state == "Off" else TICKED_BOX, edges)
            else:
                yield Annotation(FIELD, edges, _entry(annotation, b"V"))


def file_digest(attachment: Any) -> str:
    length = ctypes.c_ulong()
    raw.FPDFAttachment_GetFile(attachment, None, 0, length)
    data = ctypes.create_string_buffer(length.value)
    raw.FPDFAttachment_GetFile(attachment, data, len(data), length)
    return hashlib.sha256(data).hexdigest()


@contextmanager
def annotations_alone(file: Any, number: int) -> Iterator[Any]:
    """A page that draws what the annotations do, and nothing else.

    Flattening forgets the fonts and the size that a page inherits, so it is done to a copy.
    """
    with closing(PdfDocument.new()) as copy:
        copy.import_pages(file, [number])
        with closing(copy[0]) as page:
            for _ in range(raw.FPDFPage_CountObjects(page.raw)):
                each = raw.FPDFPage_GetObject(page.raw, 0)
                if raw.FPDFPage_RemoveObject(page.raw, each):
                    raw.FPDFPageObj_Destroy(each)
            page.gen_content()
            for annotation in _each_annotation(page):
                is_field = raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET
                if is_field and _state(annotation):  # its tick may be a letter, but is no word
                    raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
            raw.FPDFPage_Flatten(page.raw, raw.FLAT_NORMALDISPLAY)
        with closing(copy[0]) as page:
            yield page


def _each_annotation(page: Any) -> Iterator[Any]:
    for at in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        if annotation := raw.FPDFPage_GetAnnot(page.raw, at):
            try:
                yield annotation
            finally:
                raw.FPDFPage_CloseAnnot(annotation)


def _state(field: Any) -> str:
    """Of a check box or a radio button; empty for any other field."""
    is_button = _entry(field, b"FT") == "Btn"
    return _entry(field, b"AS") or (_entry(field, b"V") if is_button else "")


def _entry(annotation: Any, key: bytes) -> str:
    get = partial(raw.FPDFAnnot_GetStringValue, annotation, key)
    text = (raw.FPDF_WCHAR * (get(None, 0) // 2))()
    get(text, ctypes.sizeof(text))
    return " ".join(bytes(text).decode("utf-16-le", "replace").rstrip("\0").split())
