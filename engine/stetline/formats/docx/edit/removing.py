"""Takes out the comments and the document properties, which the other side should not see."""

import re

from stetline.document.package import Package, Part
from stetline.formats.docx.edit.elements import discard
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.whole_fields import all_codes, fields_in
from stetline.formats.docx.markup import OOXML, RUN, RUN_PROPERTIES, VAL, Element, W, local_name
from stetline.formats.docx.package.opening import parsed, related
from stetline.formats.docx.read.fields import code_words
from stetline.formats.refusals import Refusal

_COMMENT_PARTS = frozenset(
    {"comments", "commentsExtended", "commentsIds", "commentsExtensible", "people", "documenttasks"}
)
_COMMENT_ANCHORS = ("commentRangeStart", "commentRangeEnd", "commentReference")
_PROPERTY_PARTS = frozenset(
    {
        "attachedTemplate", "printerSettings", "mailMergeSource", "mailMergeHeaderSource",
        "recipientData", "people", "intelligence", "transform", "thumbnail",
    }
)  # fmt: skip
_PROPERTY_ELEMENTS = (
    "attachedTemplate", "mailMerge", "rsids", "docId", "dataBinding", "printerSettings",
    "saveThroughXslt",
)  # fmt: skip
# The second spelling is that of a Strict file.
_PROPERTY_LISTS = re.compile("(core|extended|custom)(-p|P)roperties")
# What a field calls a built-in property, where the file calls it otherwise.
_STORED_NAMES = {
    "author": "creator", "comments": "description", "lastsavedby": "lastmodifiedby",
    "revnum": "revision", "revisionnumber": "revision", "createdate": "created",
    "createtime": "created", "savedate": "modified", "lastsavedtime": "modified",
    "printdate": "lastprinted",
}  # fmt: skip
_PROPERTY_FIELDS = frozenset({"title", "subject", "keywords", *_STORED_NAMES})
_NAMES_PROPERTY = re.compile(
    "|".join(("docproperty", "docvariable", "info", "citation", "bibliography", *_PROPERTY_FIELDS)),
    re.IGNORECASE,
)
_NOT_TEXTS = frozenset({"created", "modified", "lastprinted", "revision", "totaltime", "pages"})
_CUSTOM_TEXT = f"{{{OOXML}/officeDocument/2006/docPropsVTypes}}lpwstr"
_SOURCES = b"/bibliography"

Shown = dict[tuple[str, str], str]  # by a field's kind, and the name of what it shows


def remove_comments(output: EditedPackage) -> None:
    output.remove(_COMMENT_PARTS)
    output.drop_unlinked()
    _remove(output, _COMMENT_ANCHORS)


def remove_properties(output: EditedPackage) -> None:
    """What a field shows stays, as the field shows it, or Word would put an error in its place."""
    shown = _shown_by_fields(output)
    beside_text = [
        key
        for key, link in output.package.links.items()
        if link.target is not output.main
        and not (_PROPERTY_LISTS.fullmatch(link.kind) and _keep_shown(output, link.target, shown))
    ]
    output.unlink(output.package, beside_text)
    # Document management systems keep their matter numbers in custom XML and in variables.
    cites = any(kind in ("citation", "bibliography") for kind, _ in shown)
    for part in list(output.package.parts):
        data = [
            key
            for key, link in part.links.items()
            if link.kind == "customXml" and not (cites and _lists_sources(link.target))
        ]
        output.unlink(part, data)
    output.remove(_PROPERTY_PARTS)
    output.drop_unlinked()
    _remove(output, _PROPERTY_ELEMENTS)
    for root in output.trees_with(re.compile(b"docVars")):
        for variables in root.findall(W + "docVars"):
            _keep_shown_variables(variables, shown)


def custom_properties(package: Package) -> Part | None:
    return related(package, "custom-properties") or related(package, "customProperties")


def _shown_by_fields(output: EditedPackage) -> Shown:
    shown: Shown = {}
    for part in output.package.parts:
        root = output.trees.get(part)
        if root is None and part.is_word_markup and b"instr" in part.blob.replace(b"\0", b""):
            root = parsed(output.package, part, "text")
        if root is None or not _NAMES_PROPERTY.search(all_codes(root)):
            continue
        for field in fields_in(root):
            kind, name, *_ = (*map(str.lower, code_words(field.code)), "", "")
            if kind in _PROPERTY_FIELDS:
                kind, name = "docproperty", kind
            if kind in ("docproperty", "info"):
                kind, name = "docproperty", _STORED_NAMES.get(name, name)
            standing = (e.text or "" for e in field.result if not local_name(e).startswith("del"))
            shown[kind, name] = shown.get((kind, name)) or "".join(standing)
    return shown


def _keep_shown(output: EditedPackage, part: Part | str, shown: Shown) -> bool:
    """Cut a list of properties down to those that fields show, and say whether any is left."""
    if isinstance(part, str) or all(kind != "docproperty" for kind, _ in shown):
        return False
    try:
        root = output.tree(part)
    except Refusal:
        return False
    for entry in list(root):
        name = entry.get("name", local_name(entry)).lower()
        text = shown.get(("docproperty", _STORED_NAMES.get(name, name)))
        if text is None:
            root.remove(entry)
        elif "name" in entry.attrib:
            entry.attrib.pop("linkTarget", None)
            entry[:] = [entry.makeelement(_CUSTOM_TEXT)]
            entry[0].text = text
        elif name not in _NOT_TEXTS and not (entry.text or "").isdecimal():
            entry[:], entry.text = [], text
    return len(root) > 0


def _keep_shown_variables(variables: Element, shown: Shown) -> None:
    for variable in list(variables):
        text = shown.get(("docvariable", variable.get(W + "name", "").lower()))
        if text is None:
            variables.remove(variable)
        else:
            variable.set(VAL, text or " ")  # Word takes an empty one for none.
    if not len(variables):
        discard(variables)


def _lists_sources(part: Part | str) -> bool:
    start = b"" if isinstance(part, str) else part.blob[:2000].replace(b"\0", b"")
    return _SOURCES in start and b"Sources" in start


def _remove(output: EditedPackage, names: tuple[str, ...]) -> None:
    for root in output.trees_with(re.compile("|".join(names).encode())):
        for element in list(root.iter(*("{*}" + name for name in names))):
            run = element.getparent()
            discard(element)
            if run is not None and run.tag == RUN and all(e.tag == RUN_PROPERTIES for e in run):
                discard(run)
