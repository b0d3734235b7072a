"""How Word opens an export: tracking changes, showing them, and free to accept or reject them."""

from collections.abc import Iterator

from stetline.document.package import Package
from stetline.formats.docx.edit.elements import discard, make
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.removing import custom_properties
from stetline.formats.docx.markup import OFF, Element, W, child, is_on, local_name
from stetline.formats.docx.package.opening import parsed, related

_TAKEN_OFF = {
    "documentProtection": "the restriction on editing, which disables Accept and Reject",
    "writeProtection": "the setting that opens it read-only",
    "removePersonalInformation": "the setting that strips the authors from tracked changes",
    "removeDateAndTime": "the setting that strips the dates from tracked changes",
    "revisionView": "the setting that opens it with changes out of sight",
}
# The settings that the schema puts ahead of w:trackRevisions.
_EARLIER = tuple(
    W + name
    for name in (
        "view", "zoom", "doNotDisplayPageBoundaries", "displayBackgroundShape",
        "printPostScriptOverText", "printFractionalCharacterWidth", "printFormsData",
        "embedTrueTypeFonts", "embedSystemFonts", "saveSubsetFonts", "saveFormsData",
        "mirrorMargins", "alignBordersAndEdges", "bordersDoNotSurroundHeader",
        "bordersDoNotSurroundFooter", "gutterAtTop", "hideSpellingErrors", "hideGrammaticalErrors",
        "activeWritingStyle", "proofState", "formsDesign", "attachedTemplate", "linkStyles",
        "stylePaneFormatFilter", "stylePaneSortMethod", "documentType", "mailMerge",
    )
)  # fmt: skip
_FINAL = "_MarkAsFinal"


def open_for_review(output: EditedPackage) -> None:
    settings = output.tree(output.single("settings"))
    for setting in list(settings.iterchildren(*(W + n for n in (*_TAKEN_OFF, "trackRevisions")))):
        discard(setting)
    last = next(settings.iterchildren(*_EARLIER, reversed=True), None)
    settings.insert(0 if last is None else settings.index(last) + 1, make("trackRevisions"))
    if _is_final(output.package) and (part := custom_properties(output.package)):
        for mark in output.tree(part).findall(f"*[@name='{_FINAL}']"):
            discard(mark)


def taken_off(package: Package) -> Iterator[str]:
    """A sentence on what `open_for_review` takes off a copy of this file, if anything."""
    main = related(package, "officeDocument")
    settings = parsed(package, related(main, "settings") if main else None, "settings")
    found = [words for name, words in _TAKEN_OFF.items() if _is_in_force(child(settings, W + name))]
    found += ["the mark as final"] * _is_final(package)
    if found:
        yield f"Taken off in this copy: {'; '.join(found)}."


def _is_in_force(setting: Element | None) -> bool:
    if setting is not None and local_name(setting) == "documentProtection":
        return setting.get(W + "enforcement", "0") not in OFF
    if setting is not None and local_name(setting) == "revisionView":
        shown = ("markup", "comments", "insDel", "formatting")
        return any(setting.get(W + name) in OFF for name in shown)
    return is_on(setting)


def _is_final(package: Package) -> bool:
    part = custom_properties(package)
    if part is None or _FINAL.encode() not in part.blob.replace(b"\0", b""):
        return False
    root = parsed(package, part, "properties")
    return root is not None and root.findtext(f"*[@name='{_FINAL}']/*", "0") not in OFF
