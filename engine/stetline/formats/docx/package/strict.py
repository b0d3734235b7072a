"""Gives a part that was saved as Strict Open XML the usual names and units."""

import codecs
import re

from stetline.formats.docx.markup import OOXML

_HOST = "purl.oclc.org/ooxml/"
_NAME = rb"""(\s(?:xmlns(?::[\w.-]+)?|Type|uri)\s*=\s*["'])http://purl\.oclc\.org/ooxml/(\w+)/([\w/]+)"""
_CONFORMANCE = rb"""\s[\w.-]+:conformance\s*=\s*["']strict["']"""
_TAG = rb"<(w|a|c):(\w+)\s[^<>]*>"
_MEASURE = rb'(?<==")(-?\d{1,9}(?:\.\d{1,9})?)(pt|%)(?=")'
_IN_HALF_POINTS = frozenset(
    {b"sz", b"szCs", b"kern", b"position", b"hps", b"hpsRaise", b"hpsBaseText"}
)
_IN_WHOLE_PER_CENT = frozenset({b"w", b"zoom"})
_WITH_WORDS = frozenset(
    {b"lvlText", b"listEntry", b"listItem", b"default", b"docVar", b"alias", b"tag"}
)
_PER_CENT = {b"w": 50, b"a": 1000, b"c": 1}  # units to one per cent, by prefix


def transitional(blob: bytes) -> bytes:
    """Any other part keeps its bytes."""
    if blob.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = blob.decode("utf-16", "replace")
        if _HOST not in text:
            return blob
        blob = re.sub(r"\A<\?xml.*?\?>", "", text).encode()
    if _HOST.encode() not in blob:
        return blob
    blob, renamed = re.subn(_NAME, _usual_name, blob)
    return (
        re.sub(_TAG, _usual_values, re.sub(_CONFORMANCE, b"", blob, count=1)) if renamed else blob
    )


def _usual_name(match: re.Match[bytes]) -> bytes:
    tail = re.sub(rb"(extended|custom)Properties", rb"\1-properties", match[3])
    return b"%s%s/%s/2006/%s" % (match[1], OOXML.encode(), match[2], tail)


def _usual_values(tag: re.Match[bytes]) -> bytes:
    prefix, name = tag[1], tag[2]
    if name == b"lvlJc":
        return tag[0].replace(b'"start"', b'"left"').replace(b'"end"', b'"right"')
    if name == b"cnfStyle" and b":val=" not in tag[0]:
        # Strict spells each of the twelve switches out, in the order of these bits.
        bits = b"".join(re.findall(rb'="([01])"', tag[0]))
        return tag[0].replace(b"cnfStyle", b'cnfStyle w:val="%s"' % bits.ljust(12, b"0")[:12], 1)

    def converted(measure: re.Match[bytes]) -> bytes:
        if measure[2] == b"%":
            scale = 1 if name in _IN_WHOLE_PER_CENT else _PER_CENT[prefix]
        else:
            scale = 12700 if prefix != b"w" else 2 if name in _IN_HALF_POINTS else 20
        return b"%d" % round(float(measure[1]) * scale)

    return tag[0] if name in _WITH_WORDS else re.sub(_MEASURE, converted, tag[0])
