"""The parts in which Word keeps its comments, with their threads, ids, people and styles."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from zlib import crc32

from lxml import etree

from stetline.formats.docx.edit.elements import ID, discard, make, run_content
from stetline.formats.docx.edit.namespaces import IGNORABLE, declare_extensions
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import Attribution, new_mark
from stetline.formats.docx.markup import (
    MC,
    OFF,
    PARAGRAPH,
    W14,
    W15,
    Element,
    W,
    integer,
    value,
)
from stetline.formats.docx.package.opening import related
from stetline.formats.docx.package.saving import serialized
from stetline.formats.docx.read.comments import (
    StoredComment,
    paragraph_ids,
    stored_comments,
)

_OFFICE = "http://schemas.microsoft.com/office"
_CID = f"{{{_OFFICE}/word/2016/wordml/cid}}"
_CEX = f"{{{_OFFICE}/word/2018/wordml/cex}}"
# Of each part beside the comments: the date in its link's type, its prefix, and its root.
_PARTS = {
    "commentsExtended": ("2011", "w15", W15 + "commentsEx"),
    "commentsIds": ("2016/09", "w16cid", _CID + "commentsIds"),
    "people": ("2011", "w15", W15 + "people"),
}
_PART_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_HEX_ID = re.compile(rb"""(?:paraId|durableId)=["']([0-9A-Fa-f]{8})""")
_ID_LIMIT = 0x7FFFFFFE  # Word takes no id of zero, and none above this
_NO_TEXT = "77777777"  # the w14:textId that Word gives to a new paragraph


class CommentParts:
    """Each is made when it is first needed. The marks in the text are not its concern."""

    def __init__(self, output: EditedPackage) -> None:
        self._output = output

    def stored(self) -> dict[str, StoredComment]:
        root = self._existing("comments")
        return {} if root is None else stored_comments(root, self._existing("commentsExtended"))

    def new(self, text: str, by: Attribution, first: Element | None) -> Element:
        comment = new_mark("comment", by, str(next(self._ids)))
        comment.set(W + "initials", "".join(re.findall(r"\b\w", by.author))[:9].upper())
        for line in text.splitlines() or [""]:
            words = "".join(c for c in line if c >= " " or c == "\t")
            comment.append(make("p", *self.styled("p"), make("r", *run_content(words))))
        comment[0][-1].addprevious(make("r", *self.styled("r"), make("annotationRef")))
        parent = None if first is None else self.entry(first)
        self.root.append(comment)
        entry = self.entry(comment)
        if parent is not None:
            done = entry.attrib.pop(W15 + "done")
            entry.set(W15 + "paraIdParent", parent.get(W15 + "paraId", ""))
            entry.set(W15 + "done", parent.get(W15 + "done", done))
        people = self._part("people")
        if by.author and all(each.get(W15 + "author") != by.author for each in people):
            person = etree.SubElement(people, W15 + "person", {W15 + "author": by.author})
            presence = {W15 + "providerId": "None", W15 + "userId": by.author}
            etree.SubElement(person, W15 + "presenceInfo", presence)
        return comment

    def entry(self, comment: Element) -> Element:
        """What holds its thread and state. Files from before Word 2013 have none."""
        if known := [name for name in paragraph_ids(comment) if name in self._entries]:
            return self._entries[known[-1]]
        if next(comment.iter(PARAGRAPH), None) is None:
            comment.append(make("p"))
        seed = f"{comment.values()}{''.join(map(str, comment.itertext()))}"
        for paragraph in comment.iter(PARAGRAPH):
            if not paragraph.get(W14 + "paraId"):
                paragraph.set(W14 + "paraId", self._hex_id(seed))
                paragraph.set(W14 + "textId", _NO_TEXT)
        name = paragraph_ids(comment)[-1]
        ids = {_CID + "paraId": name, _CID + "durableId": self._hex_id(name)}
        etree.SubElement(self._part("commentsIds"), _CID + "commentId", ids)
        state = {W15 + "paraId": name, W15 + "done": "0"}
        entry = etree.SubElement(self._part("commentsExtended"), W15 + "commentEx", state)
        return self._entries.setdefault(name, entry)

    def _hex_id(self, seed: str) -> str:
        """One that the file lacks, and that is unlikely to be in a colleague's copy."""
        names = (f"{n % _ID_LIMIT + 1:08X}" for n in count(crc32(seed.encode(errors="replace"))))
        name = next(name for name in names if name not in self._hex_ids)
        self._hex_ids.add(name)
        return name

    @cached_property
    def _hex_ids(self) -> set[str]:
        parts, trees = self._output.package.parts, self._output.trees
        blobs = [part.blob for part in parts if part.is_word_markup]
        blobs += [
            serialized(trees[p]) for p in parts if p in trees and "comments" in p.content_type
        ]
        return {name.decode().upper() for blob in blobs for name in _HEX_ID.findall(blob)}

    @cached_property
    def _ids(self) -> Iterator[int]:
        taken = (integer(each.get(ID), 0) for each in self.root)
        return count(max((each for each in taken if each < 2**30), default=0) + 1)

    @cached_property
    def _entries(self) -> dict[str, Element]:
        return {e.get(W15 + "paraId", "").upper(): e for e in self._part("commentsExtended")}

    @cached_property
    def root(self) -> Element:
        root = self._output.tree(self._output.single("comments"))
        declare_extensions(root, _extension_root("w14", W14 + "comments"))
        return root

    def _existing(self, kind: str) -> Element | None:
        part = related(self._output.main, kind)
        return None if part is None else self._output.tree(part)

    def _part(self, kind: str) -> Element:
        if (root := self._existing(kind)) is not None:
            return root
        date, prefix, tag = _PARTS[kind]
        blob = serialized(_extension_root(prefix, tag))
        part = self._output.add(f"/word/{kind}.xml", _PART_TYPE.format(kind), blob)
        self._output.link(self._output.main, f"{_OFFICE}/{date}/relationships/{kind}", part)
        return self._output.tree(part)

    def styled(self, kind: str) -> list[Element]:
        """The properties of a comment's "p", or of the "r" that refers to one."""
        style = self._styles.get(kind)
        return [make(kind + "Pr", make(kind + "Style", val=style))] if style else []

    @cached_property
    def _styles(self) -> dict[str, str]:
        root = self._existing("styles")
        if root is None:
            return {}
        return {
            "p": _style(root, "paragraph", "annotation text", "CommentText", "20"),
            "r": _style(root, "character", "annotation reference", "CommentReference", "16"),
        }

    def erase(self, gone: set[str], authors_left: set[str]) -> None:
        """With the names, links and pictures that only these comments held."""
        comments = [each for each in self.root if each.get(ID) in gone]
        names = {name for each in comments for name in paragraph_ids(each)}
        authors = {each.get(W + "author", "").upper() for each in comments}
        for comment in comments:
            discard(comment)
        self._drop("commentsExtended", W15 + "paraId", names)
        ids = self._drop("commentsIds", _CID + "paraId", names)
        durable = {each.get(_CID + "durableId", "").upper() for each in ids}
        self._drop("commentsExtensible", _CEX + "durableId", durable)
        self._drop("people", W15 + "author", authors - set(map(str.upper, authors_left)))
        self._output.remove(frozenset({"documenttasks"}))
        part = self._output.single("comments")
        used = {text for each in self.root.iter() for text in each.values()}
        self._output.unlink(part, part.links.keys() - used)

    def _drop(self, kind: str, attribute: str, values: set[str]) -> list[Element]:
        root = self._existing(kind)
        found = [] if root is None else [e for e in root if e.get(attribute, "").upper() in values]
        for entry in found:
            discard(entry)
        return found


def _extension_root(prefix: str, tag: str) -> Element:
    names = {"mc": MC[1:-1], prefix: tag[1 : tag.index("}")]}
    return etree.Element(tag, {IGNORABLE: prefix}, nsmap=names)


def _style(styles: Element, kind: str, name: str, key: str, half_points: str) -> str:
    """The id of a built-in style, added if need be. Only its name is the same in any language."""
    known = {each.get(W + "styleId", ""): each for each in styles.iterchildren(W + "style")}
    alike = {own: each for own, each in known.items() if each.get(W + "type") == kind}
    for own, each in alike.items():
        if (value(each, "name") or "").lower() == name:
            return own
    while key in known:
        key += "1"
    usual = [own for own, each in alike.items() if each.get(W + "default", "0") not in OFF]
    size = make("rPr", make("sz", val=half_points), make("szCs", val=half_points))
    settings = [make("uiPriority", val="99"), make("semiHidden"), make("unhideWhenUsed"), size]
    based_on = [make("basedOn", val=own) for own in usual[:1]]
    styles.append(
        make("style", make("name", val=name), *based_on, *settings, type=kind, styleId=key)
    )
    return key
