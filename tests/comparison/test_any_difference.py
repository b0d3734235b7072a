"""Change any one thing in a Word file: either a change is listed, or the thing is harmless."""

import random
import re
from copy import deepcopy
from pathlib import Path

import pytest
from lxml import etree

from stetline.comparison.comparing import compare_documents
from stetline.comparison.formatting.remaining import remaining_differences
from stetline.document.errors import FileError
from stetline.document.progress import UNWATCHED
from stetline.formats.docx.markup import W, local_name
from stetline.formats.docx.read.reader import read_docx
from stetline.formats.docx.traits.harmless import HARMLESS_NAMES, is_harmless_attribute
from stetline.formats.refusals import Refusal
from tests.comparison.laws import check_laws
from tests.comparison.rich_file import rich_parts
from tests.docx_builder import zipped

PARTS = rich_parts()
ROOTS = {
    name: etree.fromstring(content)
    for name, content in PARTS.items()
    if name.startswith("word/") and name.endswith(".xml")
}
SAMPLE = 60
# Word takes a word that it does not know for the default, which these already state.
ALTERNATIVES = {"default": "first", "separate": "end"}


def read(parts):
    return read_docx(zipped(parts), Path("a.docx"), True, UNWATCHED)


def other_value(stated):
    if re.fullmatch("[0-9A-F]{6}", stated):
        return "999000"
    return str(int(stated) * 3 + 100) if stated.isdecimal() else ALTERNATIVES.get(stated, "other")


def mutations():
    for name, root in ROOTS.items():
        for place, element in enumerate(root.iter()):
            if place:
                yield name, place, "remove", ""
                yield from ((name, place, "alter", attribute) for attribute in element.attrib)
            if element.tag in (W + f"{each}Pr" for each in ("r", "p", "tbl", "tr", "tc", "sect")):
                yield name, place, "extend", ""
            if name == "word/document.xml" and element.tag in (W + n for n in ("p", "r", "tc")):
                yield name, place, "extend", ""
                yield name, place, "alter", W + "novel"


def is_harmless(element, attribute):
    names = {local_name(each) for each in (element, *element.iterancestors())}
    own = attribute.rpartition("}")[2]
    return bool(names & HARMLESS_NAMES) or is_harmless_attribute(local_name(element), own)


def missed(original, mutation):
    name, place, how, attribute = mutation
    root = deepcopy(ROOTS[name])
    element = list(root.iter())[place]
    harmless = is_harmless(element, attribute)
    if how == "remove":
        element.getparent().remove(element)
    elif how == "extend":
        etree.SubElement(element, W + "novel")
    else:
        element.set(attribute, other_value(element.get(attribute, "")))
    try:
        changed = read(PARTS | {name: etree.tostring(root)})
    except (Refusal, FileError):
        return None
    diff = compare_documents(original, changed, quoting=False)
    check_laws(diff)
    return None if diff.changes or harmless else (name, how, local_name(element), attribute)


@pytest.fixture(scope="module")
def original():
    return read(PARTS)


def test_a_file_does_not_differ_from_itself(original):
    again = read(PARTS)
    assert not compare_documents(original, again).changes
    assert not list(remaining_differences(original, again))


def test_any_one_difference_is_listed_or_harmless(original):
    chosen = random.Random(0).sample(list(mutations()), SAMPLE)
    assert [each for m in chosen if (each := missed(original, m))] == []
