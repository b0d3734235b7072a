"""A package as the bytes of a Word file."""

import io
import posixpath
import zipfile
from urllib.parse import quote

from lxml import etree

from stetline.document.package import Link, Package
from stetline.formats.docx.markup import OOXML, Element

_TYPES = f"{OOXML}/package/2006/content-types"
_LINKS = f"{OOXML}/package/2006/relationships"
_USUAL_TYPES = {
    "rels": "application/vnd.openxmlformats-package.relationships+xml",
    "xml": "application/xml",
}
_ALREADY_PACKED = (".png", ".jpg", ".jpeg", ".gif", ".xlsx", ".docx")
_PACKING_LEVEL = 3  # half the time of zlib's usual 6, for files a tenth larger


def serialized(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def zipped(package: Package) -> bytes:
    entries = {"/[Content_Types].xml": _content_types(package)}
    entries["/_rels/.rels"] = _listing("/", package.links)
    for part in package.parts:
        entries[part.name] = part.blob
        if part.links:
            folder, name = posixpath.split(part.name)
            entries[posixpath.join(folder, "_rels", name + ".rels")] = _listing(folder, part.links)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, blob in entries.items():
            packed = name.lower().endswith(_ALREADY_PACKED)
            method = zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name[1:]), blob, method, _PACKING_LEVEL)
    return buffer.getvalue()


def _content_types(package: Package) -> bytes:
    root = etree.Element(f"{{{_TYPES}}}Types", nsmap={None: _TYPES})
    for suffix, kind in _USUAL_TYPES.items():
        etree.SubElement(root, f"{{{_TYPES}}}Default", Extension=suffix, ContentType=kind)
    for part in package.parts:
        etree.SubElement(
            root, f"{{{_TYPES}}}Override", PartName=part.name, ContentType=part.content_type
        )
    return serialized(root)


def _listing(folder: str, links: dict[str, Link]) -> bytes:
    root = etree.Element(f"{{{_LINKS}}}Relationships", nsmap={None: _LINKS})
    for link_id, (kind, target) in links.items():
        entry = etree.SubElement(root, f"{{{_LINKS}}}Relationship", Id=link_id, Type=kind)
        if isinstance(target, str):
            entry.set("Target", target)
            if not target.startswith("#"):
                entry.set("TargetMode", "External")
        else:
            entry.set("Target", quote(posixpath.relpath(target.name, folder), safe="/%"))
    return serialized(root)
