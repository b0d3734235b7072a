"""Opening the zip within limits, forgiving what Word forgives."""

import io
import posixpath
import zipfile
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from stetline.document.package import Link, Package, Part
from stetline.formats import limits, refusals
from stetline.formats.docx.markup import OOXML, Element, local_name
from stetline.formats.docx.package.strict import transitional
from stetline.formats.limits import is_xml
from stetline.formats.refusals import Refusal
from stetline.formats.signatures import ZIP_ERRORS

CONTENT_TYPES = "/[content_types].xml"
USUAL_MAIN = "/word/document.xml"
MAIN_RELATIONSHIP = f"{OOXML}/officeDocument/2006/relationships/officeDocument"
MAIN_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
# Word's own address for a picture that it has lost. It refuses a file that lacks the link itself.
LOST_PICTURE = "NULL"


class WordPackage(NamedTuple):
    package: Package
    main: Part


def open_package(data: bytes) -> WordPackage:
    entries = _unpack(data)
    types = _content_types(entries)
    parts = {
        key: Part(name, types.get(key) or _usual_type(key, types), blob)
        for key, (name, blob) in entries.items()
        if key != CONTENT_TYPES and not key.endswith(".rels")
    }
    package = Package(list(parts.values()))
    _link(package, "/", entries, parts)
    for key, part in parts.items():
        _link(part, key, entries, parts)
    main = related(package, "officeDocument")
    if main is None and USUAL_MAIN in parts:
        main = parts[USUAL_MAIN]
        package.links["main"] = Link(MAIN_RELATIONSHIP, main)
    _refuse_other_packages(entries, main)
    assert main is not None
    return WordPackage(package, main)


def related(source: Package | Part, kind: str) -> Part | None:
    """The part that `source` links to as its "styles", "footnotes" and so on."""
    for link in source.links.values():
        if isinstance(link.target, Part) and link.kind == kind:
            return link.target
    return None


def linked_part(source: Part, link_id: str | None) -> Part | None:
    link = source.links.get(link_id or "")
    return link.target if link and isinstance(link.target, Part) else None


def linked_address(source: Part, link_id: str | None) -> str:
    link = source.links.get(link_id or "")
    return link.target if link and isinstance(link.target, str) else ""


def parsed(package: Package, part: Part | None, contents: str) -> Element | None:
    """A part's XML, which is shared and must not be changed."""
    if part is None:
        return None
    if part.blob not in package.known:
        package.known[part.blob] = parse(part.blob, contents)
    root: Element = package.known[part.blob]
    return root


def parse(blob: bytes, contents: str) -> Element:
    """Parse a part. `contents` is what a lawyer would call it, should it be damaged."""
    # Without huge_tree, libxml2 stops at a depth of 256, which also bounds our own recursion.
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    limits.check_markup(blob)
    if b"<!DOCTYPE" in blob[:4096].replace(b"\0", b""):
        raise Refusal(refusals.DOCTYPE)
    try:
        root = etree.fromstring(blob, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise Refusal(refusals.TOO_DEEP) from None
        if "XML_PARSE_HUGE" in str(error):
            raise Refusal(refusals.too_large("10 MB of text in one piece")) from None
        raise Refusal(refusals.damaged_part(contents)) from None
    if root.getroottree().docinfo.doctype:
        raise Refusal(refusals.DOCTYPE)
    return root


class _Entry(NamedTuple):
    name: str
    blob: bytes


def _key(name: str) -> str:
    """Part names match whatever their case and percent-encoding."""
    return unquote(name).lower()


def _unpack(data: bytes) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if member.filename[-1:] != "/"]
            limits.check_archive(members)
            for member in members:
                name = "/" + member.filename.replace("\\", "/").lstrip("/")
                # A bounded read stops at the declared size, so a false one fails its checksum.
                with archive.open(member) as stream:
                    blob = stream.read(member.file_size + 1)
                entry = _Entry(name, transitional(blob) if is_xml(name) else blob)
                # With two parts of one name, Word might show text that we did not compare.
                if entries.setdefault(_key(name), entry).blob != entry.blob:
                    raise Refusal(refusals.DAMAGED)
    except ZIP_ERRORS:
        raise Refusal(refusals.DAMAGED) from None
    return entries


def _content_types(entries: dict[str, _Entry]) -> dict[str, str]:
    """Content types, by part name and by extension."""
    if CONTENT_TYPES not in entries:
        return {}
    return {
        _key(item.get("PartName") or "." + item.get("Extension", "")): item.get("ContentType", "")
        for item in parse(entries[CONTENT_TYPES].blob, "list of parts")
    }


def _usual_type(key: str, types: dict[str, str]) -> str:
    if key == USUAL_MAIN:
        return MAIN_TYPE
    unknown = "application/xml" if is_xml(key) else "application/octet-stream"
    return types.get(posixpath.splitext(key)[1]) or unknown


def _link(
    source: Package | Part, key: str, entries: dict[str, _Entry], parts: dict[str, Part]
) -> None:
    folder, name = posixpath.split(key)
    listing = entries.get(posixpath.join(folder, "_rels", name + ".rels"))
    if listing is None:
        return
    for link in parse(listing.blob, "list of links"):
        link_id, kind, target = link.get("Id"), link.get("Type", ""), link.get("Target", "")
        if local_name(link) != "Relationship" or not link_id:
            continue
        path = posixpath.normpath(posixpath.join(folder, _key(target).replace("\\", "/")))
        if link.get("TargetMode") == "External" or kind.endswith("/hyperlink"):
            source.links[link_id] = Link(kind, target)
        elif path in parts:
            source.links[link_id] = Link(kind, parts[path])
        elif kind.endswith("/image"):
            source.links[link_id] = Link(kind, LOST_PICTURE)


def _refuse_other_packages(entries: dict[str, _Entry], main: Part | None) -> None:
    if main is not None:
        if "spreadsheetml" in main.content_type or "ms-excel" in main.content_type:
            raise Refusal(refusals.EXCEL)
        if "presentationml" in main.content_type or "ms-powerpoint" in main.content_type:
            raise Refusal(refusals.POWERPOINT)
    elif "/mimetype" in entries and b"opendocument" in entries["/mimetype"].blob:
        raise Refusal(refusals.other_format("an OpenDocument file"))
    elif "/index/document.iwa" in entries:
        raise Refusal("This is an Apple Pages document. In Pages, export it to Word (.docx).")
    else:
        raise Refusal(refusals.DAMAGED if CONTENT_TYPES in entries else refusals.ARCHIVE)
