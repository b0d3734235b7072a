"""Add the parts that hold a sample's comments and their threads."""

from datetime import datetime, timedelta
from xml.sax.saxutils import escape

_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    ' xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'
    ' xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml"'
    ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    ' mc:Ignorable="w14 w15"'
)
_RELATIONSHIPS = {
    "comments": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "commentsExtended": "http://schemas.microsoft.com/office/2011/relationships",
}
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_TYPES, _RELS = "[Content_Types].xml", "word/_rels/document.xml.rels"


def with_comments(
    parts: dict[str, str], comments: list[dict[str, str]], author: str, date: datetime
) -> dict[str, str]:
    if not comments:
        return parts
    texts, threads, first = "", "", ""
    for number, comment in enumerate(comments):
        paragraph, when = f"{number + 1:08X}", date + timedelta(hours=number + 3)
        texts += (
            f'<w:comment w:id="{number}" w:author="{comment.get("author", author)}"'
            f' w:date="{when.isoformat()}Z"><w:p w14:paraId="{paragraph}">'
            f"<w:r><w:annotationRef/></w:r><w:r><w:t>{escape(comment['text'])}</w:t></w:r>"
            "</w:p></w:comment>"
        )
        first = paragraph if "on" in comment else first
        parent = "" if "on" in comment else f' w15:paraIdParent="{first}"'
        threads += f'<w15:commentEx w15:paraId="{paragraph}"{parent} w15:done="0"/>'
    parts = _with_part(parts, "comments", "w:comments", texts)
    return _with_part(parts, "commentsExtended", "w15:commentsEx", threads)


def _with_part(parts: dict[str, str], name: str, root: str, content: str) -> dict[str, str]:
    kind = f'<Override PartName="/word/{name}.xml" ContentType="{_CONTENT_TYPE.format(name)}"/>'
    link = f'<Relationship Id="{name}" Type="{_RELATIONSHIPS[name]}/{name}" Target="{name}.xml"/>'
    head = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
    return parts | {
        f"word/{name}.xml": f"{head}<{root} {_NAMESPACES}>{content}</{root}>",
        _TYPES: parts[_TYPES].replace("</Types>", f"{kind}</Types>"),
        _RELS: parts[_RELS].replace("</Relationships>", f"{link}</Relationships>"),
    }
