"""Which of a page's objects lie in layers that are switched off.

PDFium names an object's layer but not its state, so the page is drawn with and without each.
"""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pypdfium2 import raw

from stetline.formats.pdf.artwork import drawn_on
from stetline.formats.pdf.visibility import PageImage

MOST_LAYERS = 24  # of a page that are tried
# A form names its layer in a stream's dictionary, which is never compressed or encrypted.
LAYERED_FORM = re.compile(rb"/OC(?:\s+\d+\s+\d+\s+R|\s*<<)")


def unshown_objects(page: Any, has_layered_forms: bool) -> set[bytes]:
    layers: defaultdict[bytes, list[Any]] = defaultdict(list)
    for each, _, _ in drawn_on(page, 0):
        if has_layered_forms and raw.FPDFPageObj_GetType(each) == raw.FPDF_PAGEOBJ_FORM:
            layers[bytes(each)].append(each)
        for name in _layer_names(each):
            layers[name].append(each)
    unshown = set[bytes]()
    whole = PageImage(page).pixels if layers else b""
    for objects in list(layers.values())[:MOST_LAYERS]:
        for each in objects:
            raw.FPDFPageObj_SetIsActive(each, False)
        if PageImage(page).pixels == whole:
            unshown.update(inner for each in objects for inner in _with_contents(each))
        for each in objects:
            raw.FPDFPageObj_SetIsActive(each, True)
    return unshown


def _with_contents(each: Any) -> Iterator[bytes]:
    yield bytes(each)
    for at in range(raw.FPDFFormObj_CountObjects(each)):
        yield from _with_contents(raw.FPDFFormObj_GetObject(each, at))


def _layer_names(each: Any) -> Iterator[bytes]:
    for at in range(raw.FPDFPageObj_CountMarks(each)):
        mark = raw.FPDFPageObj_GetMark(each, at)
        text, length = (raw.FPDF_WCHAR * 128)(), ctypes.c_ulong()
        raw.FPDFPageObjMark_GetName(mark, text, ctypes.sizeof(text), length)
        if bytes(text)[: length.value] == "OC\0".encode("utf-16-le"):
            raw.FPDFPageObjMark_GetParamStringValue(
                mark, b"Name", text, ctypes.sizeof(text), length
            )
            yield bytes(text)
