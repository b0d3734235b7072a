"""A compact notation for DOCX files in tests. Every function but the last few returns XML.

    write_docx(tmp_path / "a.docx", "A plain paragraph.", para("Pay ", run("now", "<w:b/>")))
    write_docx(path, table(["Fee", "$5"], ["Tax", "$1"]), header="Draft", footer=para(PAGE))
    write_docx(path, para("Term", level=0), para("One year.", footnote("Or two."), level=1))

Wherever content is expected, a string that does not begin with a namespaced tag is plain text.
"""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

OOXML = "http://schemas.openxmlformats.org"
RELATIONSHIPS = f"{OOXML}/officeDocument/2006/relationships"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
NAMESPACES = " ".join(
    f'xmlns:{prefix}="{name}"'
    for prefix, name in {
        "w": f"{OOXML}/wordprocessingml/2006/main",
        "r": RELATIONSHIPS,
        "m": f"{OOXML}/officeDocument/2006/math",
        "a": f"{OOXML}/drawingml/2006/main",
        "wp": f"{OOXML}/drawingml/2006/wordprocessingDrawing",
        "mc": f"{OOXML}/markup-compatibility/2006",
        "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
        "v": "urn:schemas-microsoft-com:vml",
        "o": "urn:schemas-microsoft-com:office:office",
        "x": "urn:example:unknown",
    }.items()
)
MAIN = "word/document.xml"
DATE = "2026-01-05T09:00:00Z"

Parts = dict[str, str | bytes]


def _is_markup(content: str) -> bool:
    return re.match(r"<\w+:\w", content) is not None


def _runs(content: Iterable[str]) -> str:
    return "".join(item if _is_markup(item) else run(item) for item in content if item)


def _blocks(content: Iterable[str]) -> str:
    return "".join(item if _is_markup(item) else para(item) for item in content)


def _wrap(tag: str, content: str) -> str:
    return f"<w:{tag}>{content}</w:{tag}>" if content else ""


def val(name: str, value: object) -> str:
    return f"<w:{name} w:val={quoteattr(str(value))}/>"


# Inside a paragraph


def run(text: str, properties: str = "") -> str:
    """A run of text, in which a tab and a line feed are Word's; or of the markup given."""
    if not _is_markup(text):
        opening = '<w:t xml:space="preserve">'
        text = f"{opening}{escape(text)}</w:t>"
        text = text.replace("\t", f"</w:t><w:tab/>{opening}")
        text = text.replace("\n", f"</w:t><w:br/>{opening}")
    return f"<w:r>{_wrap('rPr', properties)}{text}</w:r>"


def bold(text: str) -> str:
    return run(text, "<w:b/>")


def italic(text: str) -> str:
    return run(text, "<w:i/>")


def hidden(text: str) -> str:
    return run(text, "<w:vanish/>")


def tracked(tag: str, content: str = "", author: str = "Ann") -> str:
    """A tracked change. With no content, it marks a paragraph, row or cell."""
    return f'<w:{tag} w:id="1" w:author="{author}" w:date="{DATE}">{content}</w:{tag}>'


def inserted(*content: str, author: str = "Ann") -> str:
    return tracked("ins", _runs(content), author)


def deleted(*content: str, author: str = "Ann") -> str:
    return tracked("del", re.sub(r"(</?w:)t\b", r"\1delText", _runs(content)), author)


def field_mark(kind: str, content: str = "") -> str:
    return run(f'<w:fldChar w:fldCharType="{kind}">{content}</w:fldChar>')


def field_code(code: str) -> str:
    return run(f'<w:instrText xml:space="preserve">{escape(code)}</w:instrText>')


def field(code: str, *result: str) -> str:
    shown = field_mark("separate") + _runs(result) if result else ""
    return field_mark("begin") + field_code(f" {code} ") + shown + field_mark("end")


PAGE = field("PAGE", "1")


def _later(kind: str, target: str) -> str:
    """Stands for an id until `docx_parts` gives the target a part or a relationship."""
    return f"@{kind}:{target.encode().hex()}@"


def link(address: str, *content: str) -> str:
    return f'<w:hyperlink r:id="{_later("hyperlink", address)}">{_runs(content)}</w:hyperlink>'


def picture(content: str) -> str:
    """A picture whose file holds `content`."""
    blip = f'<a:blip r:embed="{_later("image", content)}"/>'
    return run(f"<w:drawing><wp:inline><a:graphic>{blip}</a:graphic></wp:inline></w:drawing>")


def _note(kind: str, blocks: tuple[str, ...]) -> str:
    mark = run(f"<w:{kind}Ref/>")
    content = re.sub("<w:p>(<w:pPr>.*?</w:pPr>)?", rf"\g<0>{mark}", _blocks(blocks), count=1)
    return run(f'<w:{kind}Reference w:id="{_later(kind, content)}"/>')


def footnote(*blocks: str) -> str:
    return _note("footnote", blocks)


def endnote(*blocks: str) -> str:
    return _note("endnote", blocks)


def comment(text: str) -> str:
    return run(f'<w:commentReference w:id="{_later("comment", para(text))}"/>')


def commented(text: str, *content: str) -> str:
    """A comment on this content."""
    key = _later("comment", para(text))
    start, end = (f'<w:commentRange{edge} w:id="{key}"/>' for edge in ("Start", "End"))
    return start + _runs(content) + end + comment(text)


def text_box(*blocks: str) -> str:
    """A text box with its fallback copy, as Word stores one."""
    content = f"<w:txbxContent>{_blocks(blocks)}</w:txbxContent>"
    return run(
        '<mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wp:inline><wps:wsp>'
        f"<wps:txbx>{content}</wps:txbx></wps:wsp></wp:inline></w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict><v:rect><v:textbox>{content}</v:textbox></v:rect></w:pict>"
        "</mc:Fallback></mc:AlternateContent>"
    )


def control(markup: str) -> str:
    return f"<w:sdt><w:sdtPr/><w:sdtContent>{markup}</w:sdtContent></w:sdt>"


# Blocks


def para(
    *content: str,
    style: str = "",
    level: int | None = None,
    num: int = 1,
    properties: str = "",
    mark: str = "",
) -> str:
    """A paragraph. By default, levels are numbered "1.", "1.1", "(a)" and "(i)"."""
    numbered = "" if level is None else _wrap("numPr", val("ilvl", level) + val("numId", num))
    properties = (style and val("pStyle", style)) + numbered + properties + _wrap("rPr", mark)
    return f"<w:p>{_wrap('pPr', properties)}{_runs(content)}</w:p>"


def heading(text: str, rank: int = 1) -> str:
    return para(text, style=f"Heading{rank}")


def cell(*blocks: str, properties: str = "") -> str:
    return f"<w:tc>{_wrap('tcPr', properties)}{_blocks(blocks) or para()}</w:tc>"


def row(*cells: str, properties: str = "") -> str:
    content = "".join(item if item.startswith("<w:tc>") else cell(item) for item in cells)
    return f"<w:tr>{_wrap('trPr', properties)}{content}</w:tr>"


def table(*rows: str | Iterable[str], properties: str = "") -> str:
    """Each row is a `row`, or a list of cells."""
    content = "".join(item if isinstance(item, str) else row(*item) for item in rows)
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr>{content}</w:tbl>"


def margin(kind: str, *blocks: str, slot: str = "default") -> str:
    """A "header" or "footer", to go in a section's properties."""
    return f'<w:{kind}Reference w:type="{slot}" r:id="{_later(kind, _blocks(blocks))}"/>'


def section_break(properties: str = "", text: str = "") -> str:
    return para(text, properties=f"<w:sectPr>{properties}</w:sectPr>")


# Styles and numbering


def style(
    style_id: str,
    *,
    name: str = "",
    kind: str = "paragraph",
    based_on: str = "",
    paragraph: str = "",
    characters: str = "",
) -> str:
    return (
        f'<w:style w:type="{kind}" w:styleId="{style_id}">{val("name", name or style_id)}'
        f"{based_on and val('basedOn', based_on)}{_wrap('pPr', paragraph)}"
        f"{_wrap('rPr', characters)}</w:style>"
    )


def list_level(
    depth: int, pattern: str, number_format: str = "decimal", more: str = "", start: int = 1
) -> str:
    settings = val("start", start) + val("numFmt", number_format) + val("lvlText", pattern)
    return f'<w:lvl w:ilvl="{depth}">{settings}{more}</w:lvl>'


def abstract_list(abstract_id: int, *levels: str) -> str:
    return f'<w:abstractNum w:abstractNumId="{abstract_id}">{"".join(levels)}</w:abstractNum>'


def list_instance(num: int, abstract_id: int, overrides: str = "") -> str:
    return f'<w:num w:numId="{num}">{val("abstractNumId", abstract_id)}{overrides}</w:num>'


STYLES = (
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>'
    "</w:style>"
    + style("Title")
    + "".join(style(f"Heading{n}", name=f"heading {n}", characters="<w:b/>") for n in (1, 2, 3))
)
NUMBERING = abstract_list(
    1,
    list_level(0, "%1."),
    list_level(1, "%1.%2"),
    list_level(2, "(%3)", "lowerLetter"),
    list_level(3, "(%4)", "lowerRoman"),
) + list_instance(1, 1)


# Packages


def relationship(link_id: str, kind: str, target: str, mode: str = "Internal") -> str:
    return (
        f'<Relationship Id="{link_id}" Type="{RELATIONSHIPS}/{kind}" '
        f'Target={quoteattr(target)} TargetMode="{mode}"/>'
    )


def _relationships(links: Iterable[str]) -> str:
    opening = f'<Relationships xmlns="{OOXML}/package/2006/relationships">'
    return f"{opening}{''.join(links)}</Relationships>"


class _Package:
    def __init__(self) -> None:
        self.parts: Parts = {}
        self.types: dict[str, str] = {}
        self.notes: dict[str, list[str]] = {"footnote": [], "endnote": [], "comment": []}
        self.links: dict[str, list[str]] = {}
        self.ranges: dict[str, str] = {}  # the ids of the comments that have begun

    def add(self, name: str, kind: str, root: str, content: str) -> None:
        content = self.resolve(name, content)
        self.parts[f"word/{name}"] = f"<w:{root} {NAMESPACES}>{content}</w:{root}>"
        self.types[f"word/{name}"] = f"{WORD_TYPE}.{kind}+xml"

    def relate(self, owner: str, kind: str, target: str, mode: str = "Internal") -> str:
        links = self.links.setdefault(owner, [])
        link_id = f"rId{len(links) + 1}"
        links.append(relationship(link_id, kind, target, mode))
        return link_id

    def resolve(self, owner: str, content: str) -> str:
        def given_id(match: re.Match[str]) -> str:
            kind, target = match[1], bytes.fromhex(match[2]).decode()
            if kind in self.notes:
                if kind == "comment" and match[0] in self.ranges:
                    is_last = content.endswith('Reference w:id="', 0, match.start())
                    return self.ranges.pop(match[0]) if is_last else self.ranges[match[0]]
                number = len(self.notes[kind]) + 1
                by = f' w:author="Ann" w:date="{DATE}"' * (kind == "comment")
                self.notes[kind].append(f'<w:{kind} w:id="{number}"{by}>{target}</w:{kind}>')
                if content.endswith('RangeStart w:id="', 0, match.start()):
                    self.ranges[match[0]] = str(number)
                return str(number)
            if kind == "hyperlink":
                return self.relate(owner, kind, target, "External")
            name = f"{kind}{len(self.parts)}.{'png' if kind == 'image' else 'xml'}"
            self.parts[f"word/{name}"] = target.encode()
            if kind != "image":
                self.add(name, kind, "hdr" if kind == "header" else "ftr", target)
            return self.relate(owner, kind, name)

        return re.sub(r'(?<=")@(\w+):([0-9a-f]*)@(?=")', given_id, content)


def docx_parts(
    *blocks: str,
    header: str | None = None,
    footer: str | None = None,
    section: str = "",
    styles: str = STYLES,
    numbering: str = NUMBERING,
    settings: str = "",
    links: str = "",
) -> Parts:
    """The parts of a document, by name, for a test that alters them before `zipped`."""
    for kind, content in (("footer", footer), ("header", header)):
        if content is not None:
            section = margin(kind, content) + section
    package = _Package()
    body = f"<w:body>{_blocks(blocks)}<w:sectPr>{section}</w:sectPr></w:body>"
    package.add("document.xml", "document.main", "document", body)
    others = {"styles": styles, "numbering": numbering, "settings": settings}
    others |= {f"{kind}s": notes for kind, notes in package.notes.items()}
    for kind, pieces in others.items():  # A note may add to the comments, which come last.
        if content := "".join(pieces):
            package.add(f"{kind}.xml", kind, kind, content)
            package.relate("document.xml", kind, f"{kind}.xml")
    package.links.setdefault("document.xml", []).append(links)
    overrides = "".join(
        f'<Override PartName="/{name}" ContentType="{kind}"/>'
        for name, kind in package.types.items()
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{OOXML}/package/2006/content-types">'
        '<Default Extension="png" ContentType="image/png"/><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{overrides}'
        "</Types>",
        "_rels/.rels": _relationships([relationship("rId1", "officeDocument", MAIN)]),
        **package.parts,
        **{f"word/_rels/{name}.rels": _relationships(own) for name, own in package.links.items()},
    }


def zipped(parts: Parts) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_docx(path: Path, *blocks: str, **options: str) -> Path:
    """Write a document. The options are those of `docx_parts`."""
    path.write_bytes(zipped(docx_parts(*blocks, **options)))
    return path
