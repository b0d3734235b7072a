"""The laws of a merge, for documents that several people edit at random."""

import copy
import random

import pytest

from stetline.document.model import paragraphs_in
from stetline.formats.docx.edit.accept_reject import accept_or_reject
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.package.opening import open_package
from stetline.formats.reading import read_document
from tests import docx_builder as word
from tests.redline.drafter import STYLES, Drafter, xml
from tests.redline.opened import Opened

TEAM = ("Tax", "IP", "Partner")


def drafted(seed):
    """A base with every kind of thing in it, and a copy for each of the team."""
    drafter = Drafter(seed)
    base = [*drafter.blocks(6), *drafter.blocks(6)], drafter.margins()
    versions = [base, *(copy.deepcopy(base) for _ in TEAM)]
    for blocks, margins in versions[1:]:
        for _ in range(drafter.random.randint(1, 3)):
            drafter.edit(blocks)
        if margins and drafter.random.random() < 0.5:
            drafter.edit(drafter.random.choice(list(margins.values())), 2)
    for blocks, margins in versions:
        final = (word.margin(kind, *map(xml, b), slot=slot) for (kind, slot), b in margins.items())
        yield list(map(xml, blocks)), {"section": "".join(final), "styles": STYLES}


def body_text(document):
    return [paragraph.text for paragraph in paragraphs_in(document.body.blocks)]


def with_only(saved, author):
    """The file with this author's marks accepted, and the others rejected."""
    output = EditedPackage(open_package(saved.data).package)
    accept_or_reject(output, lambda mark: mark.author == author)
    return Opened(output.data()).read(True)


@pytest.mark.parametrize("seed", [1, 2, 4])
def test_rejecting_gives_the_base_and_a_winner_has_their_own_copy(team, seed):
    base, *copies = drafted(seed)
    made = team(base, **dict(zip(TEAM, copies, strict=True)))
    saved = made.saved()
    assert saved.texts(False) == [p.text for p in read_document(made.paths[0]).paragraphs]
    left_out = [v.author for c in made.merge.conflicts for v in c.versions if not v.merged]
    assert set(left_out) == {each.author for each in saved.read(True).comments}
    if "Tax" not in left_out:
        assert body_text(with_only(saved, "Tax")) == body_text(read_document(made.paths[1]))


@pytest.mark.parametrize("seed", range(5))
def test_edits_to_different_words_all_go_in_whatever_is_moved(team, seed):
    chance = random.Random(seed)
    base = [[f"w{n}x{at}" for at in range(18)] for n in range(8)]
    copies, wanted = {name: copy.deepcopy(base) for name in TEAM}, copy.deepcopy(base)
    for n, at in chance.sample([(n, at) for n in range(8) for at in (0, 6, 11, 17)], 12):
        wording = chance.choice(["", f"new{n}y{at}", f"{base[n][at]} more{n}y{at}"])
        copies[chance.choice(TEAM)][n][at] = wanted[n][at] = wording
    source, target = chance.choice([(0, 6), (7, 1), (2, 7), (5, 0)])
    for version in (copies[chance.choice(TEAM)], wanted):
        version.insert(target, version.pop(source))

    def texts(version):
        return [" ".join(filter(None, words)) + "." for words in version]

    made = team(texts(base), **{name: texts(each) for name, each in copies.items()})
    assert made.sides == []
    assert made.saved().texts(True) == texts(wanted)
