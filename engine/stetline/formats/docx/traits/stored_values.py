"""Values that a file stores apart from its text, and that Word puts in the text's place."""

import re
from functools import cached_property

from lxml import etree

from stetline.document.package import Package
from stetline.formats.docx.markup import VAL, Element, W, child
from stetline.formats.docx.package.opening import parsed
from stetline.formats.refusals import Refusal

STORES = ("customXml", "core-properties", "extended-properties")
SIMPLE_PATH = re.compile(r"(?:/@?[\w:.-]+(?:\[\d+\])?)+")
PREFIX = re.compile(r"""xmlns:(\w+)=['"]([^'"]+)['"]""")
DATE_LENGTH = len("2026-01-31")


class StoredValues:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._bound: dict[tuple[str, str], str | None] = {}

    def replacing(self, control: Element | None, text: str) -> str | None:
        """What a bound control with these properties shows once opened, if not its own text."""
        binding = None if control is None else control.find("{*}dataBinding")
        if control is None or binding is None:
            return None
        key = binding.get(W + "xpath", ""), binding.get(W + "prefixMappings", "")
        if key not in self._bound:
            self._bound[key] = self._look_up(*key)
        value = self._bound[key]
        if value is None or _reads_as(value, text):
            return None
        if not value:
            return None if child(control, W + "showingPlcHdr") is not None else "nothing"
        days = (e.get(W + "fullDate", "")[:DATE_LENGTH] for e in control.iter(W + "date"))
        choices = (e for e in control.iter(W + "listItem") if e.get(W + "displayText") == text)
        is_same = value[:DATE_LENGTH] in days or any(e.get(W + "value") == value for e in choices)
        return None if is_same else value

    def updating(self, code: list[str], text: str) -> str | None:
        """What a DOCPROPERTY or DOCVARIABLE field shows once updated, if not its own text."""
        value = self._named.get((code[0].upper(), code[1].lower())) if len(code) > 1 else None
        return None if value is None or _reads_as(value.lower(), text.lower()) else value

    @cached_property
    def _named(self) -> dict[tuple[str, str], str]:
        found = {}
        for root in self._roots("custom-properties"):
            for each in root:
                found["DOCPROPERTY", each.get("name", "").lower()] = "".join(each.itertext())
        for root in self._roots("settings"):
            for each in root.iter(W + "docVar"):
                found["DOCVARIABLE", each.get(W + "name", "").lower()] = each.get(VAL, "")
        return found

    def _look_up(self, path: str, prefixes: str) -> str | None:
        """A path that could take long to follow stands for all the stored text."""
        path, names = path if SIMPLE_PATH.fullmatch(path) else "/", dict(PREFIX.findall(prefixes))
        try:
            holders = [r for r in self._stores if r.xpath(f"boolean({path})", namespaces=names)]
        except etree.XPathError:
            return None  # Word too leaves the text as it is.
        values = {str(root.xpath(f"string({path})", namespaces=names)) for root in holders}
        return " ".join(sorted(values)).strip() if values else None

    @cached_property
    def _stores(self) -> list[Element]:
        return self._roots(*STORES)

    def _roots(self, *kinds: str) -> list[Element]:
        roots = []
        for links in (self._package.links, *(part.links for part in self._package.parts)):
            for link in links.values():
                if link.kind in kinds and not isinstance(link.target, str):
                    try:
                        roots.append(parsed(self._package, link.target, "stored data"))
                    except Refusal:
                        continue
        return [root for root in roots if root is not None]


def _reads_as(value: str, text: str) -> bool:
    return "".join(value.split()) == "".join(text.split())
