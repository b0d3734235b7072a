"""Accepting gives the new version and rejecting the old, for documents edited at random."""

import random

import pytest

from stetline.comparison.align.headers_footers import is_blank
from stetline.comparison.options import Ignoring
from stetline.document.model import paragraphs_in
from stetline.document.progress import UNWATCHED
from stetline.formats.docx.edit.accept_reject import accept_or_reject
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import now_by, tracked_file
from stetline.formats.docx.edit.undoing import undo_on_top
from stetline.formats.docx.package.opening import open_package
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from stetline.redline.write.change_marks import ChangeMarks
from stetline.redline.write.document import written
from tests.negotiation.reply.replies import rejecting
from tests.redline.drafter import drafted_pair
from tests.redline.opened import Opened


def reading(document):
    """The words of each section's pages, with their numbers and links."""

    def story(each):
        found = []
        for paragraph in paragraphs_in(each.blocks):
            links = {span.link for span in paragraph.spans} - {""}
            inner = [story(s) for inline in paragraph.inlines for s in inline.stories]
            found.append((paragraph.number, paragraph.text, links, inner))
        return found

    margins = [
        {(m.story.kind, m.slot): story(m.story) for m in section.headers if not is_blank(m.story)}
        for section in document.sections
    ]
    return story(document.body), margins


@pytest.mark.parametrize("seed", range(60))
def test_both_laws_hold(compared, seed):
    diff = compared(*drafted_pair(seed))
    made = Opened(make_redline(diff, RedlineOptions()))
    assert made.made.verdict == "Verified"
    assert "the last mark is tracked" not in made.faults_in_word()
    assert reading(made.read(True)) == reading(diff.new.document)
    assert reading(made.read(False)) == reading(diff.old.document)


@pytest.mark.parametrize("seed", [*range(300, 320), 395])
def test_whatever_is_ignored_the_check_passes(compared, seed):
    chance = random.Random(seed)
    ignoring = Ignoring(*(chance.random() < 0.4 for _ in Ignoring._fields))
    made = make_redline(compared(*drafted_pair(seed), ignoring=ignoring), RedlineOptions())
    assert made.faults == ()
    assert not any("restore" in notice for notice in made.notices)


@pytest.mark.parametrize("seed", range(400, 412))
def test_rejecting_every_change_gives_back_the_original(compared, seed):
    diff = compared(*drafted_pair(seed))
    made = Opened(rejecting(diff, range(len(diff.changes)), RedlineOptions()))
    assert made.made.sound
    assert reading(made.read(True)) == reading(made.read(False)) == reading(diff.old.document)


@pytest.mark.parametrize("seed", range(500, 512))
def test_their_marks_can_be_undone_by_ours_on_top(compared, seed):
    diff = compared(*drafted_pair(seed))
    theirs = Opened(make_redline(diff, RedlineOptions("Them")))
    output = EditedPackage(open_package(theirs.data).package)
    left = set(undo_on_top(output, lambda mark: mark.author == "Them", now_by("Us")))
    assert not {mark.tag.rpartition("}")[2] for mark in left} & {"ins", "del", "moveFrom", "moveTo"}
    accept_or_reject(output, lambda mark: False if mark.element in left else None)
    reply = Opened(tracked_file(output))
    assert reading(reply.read(True)) == reading(reply.read(False)) == reading(diff.old.document)
    output = EditedPackage(open_package(reply.data).package)
    accept_or_reject(output, lambda mark: False if mark.author == "Us" else None)
    if not any("cell" in mark.tag for mark in left):
        assert Opened(tracked_file(output)).texts(True) == theirs.texts(True)


@pytest.mark.parametrize("seed", range(600, 606))
def test_changes_are_accepted_by_id_and_the_rest_stay_tracked(compared, seed):
    diff = compared(*drafted_pair(seed))
    authors = {change.id: now_by(change.id) for change in diff.changes}
    agreed = {
        change.id for at, change in enumerate(diff.changes) if at % 2 and at not in diff.moves
    }
    output = written(diff, ChangeMarks(diff, now_by("Us"), authors), UNWATCHED).output
    accept_or_reject(output, lambda mark: mark.id in agreed or None)
    made = Opened(tracked_file(output)).read(True)
    assert reading(made) == reading(diff.new.document)
    assert {each.author for each in made.revisions} & authors.keys()
    assert not {each.author for each in made.revisions} & agreed
