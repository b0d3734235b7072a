"""Each field of a part with all that belongs to it, whichever of its two forms it has."""

from dataclasses import dataclass, field

from stetline.formats.docx.markup import Element, W
from stetline.formats.docx.read.fields import FIELD_MARK, MARK_TYPE
from stetline.formats.docx.read.runs import CODE_TEXTS, TEXTS

_SIMPLE_FIELD = W + "fldSimple"


@dataclass(slots=True)
class WholeField:
    code: str = ""
    nodes: list[Element] = field(default_factory=list)  # its own marks and code, or its w:fldSimple
    result: list[Element] = field(default_factory=list)  # the texts that it shows
    in_result: bool = False


def all_codes(root: Element) -> str:
    """Run together, to be searched more quickly than `fields_in` can part them."""
    return "".join(
        e.get(W + "instr") or e.text or "" for e in root.iter(_SIMPLE_FIELD, *CODE_TEXTS)
    )


def fields_in(root: Element) -> list[WholeField]:
    """An inner field comes before the one round it. One that never ends is left out."""
    found: list[WholeField] = []
    begun: list[WholeField] = []
    for node in root.iter(FIELD_MARK, _SIMPLE_FIELD, *CODE_TEXTS, *TEXTS):
        tag = node.tag
        if tag == _SIMPLE_FIELD:
            found.append(WholeField(node.get(W + "instr", ""), [node], list(node.iter(*TEXTS))))
        elif tag == FIELD_MARK and node.get(MARK_TYPE) == "begin":
            begun.append(WholeField(nodes=[node]))
        elif not begun:
            continue
        elif tag == FIELD_MARK:
            begun[-1].nodes.append(node)
            begun[-1].in_result = True
            if node.get(MARK_TYPE) == "end":
                found.append(begun.pop())
                if begun and begun[-1].in_result:
                    begun[-1].result += found[-1].result
        elif begun[-1].in_result:
            begun[-1].result.append(node)
        else:
            begun[-1].nodes.append(node)
            begun[-1].code += node.text or ""
    return found
