"""Takes out what the other side should not see, and what would keep them from seeing."""

import re

from stetline.formats.docx.markup import RUN, RUN_PROPERTIES, W
from stetline.formats.docx.package import related
from stetline.redline.elements import discard
from stetline.redline.output import Output

_COMMENT_PARTS = frozenset(
    {"comments", "commentsExtended", "commentsIds", "commentsExtensible", "people", "documenttasks"}
)
_COMMENT_ANCHORS = ("commentRangeStart", "commentRangeEnd", "commentReference")
# Document management systems keep their matter numbers in custom XML and in variables.
_PROPERTY_PARTS = frozenset(
    {
        "core-properties", "extended-properties", "custom-properties", "thumbnail", "customXml",
        "classificationlabels", "attachedTemplate", "printerSettings", "mailMergeSource",
        "mailMergeHeaderSource", "recipientData", "people",
    }
)  # fmt: skip
_PROPERTY_ELEMENTS = (
    "attachedTemplate",
    "docVars",
    "mailMerge",
    "rsids",
    "dataBinding",
    "printerSettings",
)


def remove_comments(output: Output) -> None:
    output.remove(_COMMENT_PARTS)
    output.drop_unlinked()
    _remove(output, _COMMENT_ANCHORS)


def remove_properties(output: Output) -> None:
    output.remove(_PROPERTY_PARTS)
    output.drop_unlinked()
    _remove(output, _PROPERTY_ELEMENTS)


def show_changes(output: Output) -> None:
    """A file may ask Word to open it with its tracked changes out of sight."""
    settings = related(output.main, "settings")
    if settings and b"revisionView" in settings.blob.replace(b"\0", b""):
        for view in output.tree(settings).findall(W + "revisionView"):
            discard(view)


def _remove(output: Output, names: tuple[str, ...]) -> None:
    for root in output.trees_with(re.compile("|".join(names).encode())):
        for element in list(root.iter(*("{*}" + name for name in names))):
            run = element.getparent()
            discard(element)
            if run is not None and run.tag == RUN and all(e.tag == RUN_PROPERTIES for e in run):
                discard(run)
