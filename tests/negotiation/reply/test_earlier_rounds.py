"""Marks that were pending in the version which we sent stay pending in the reply."""

import pytest

from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import tracked_file, tracked_roots
from stetline.formats.docx.markup import W
from tests.docx_builder import DATE, deleted, footnote, inserted, para, row, run, table, tracked
from tests.negotiation.reply.replies import ACCEPT, REJECT, replied
from tests.redline.opened import Opened

THEIRS = para("It ", deleted("shall", author="Them"), inserted("may", author="Them"), " insure.")


def ours(tag, *content):
    return (inserted if tag == "ins" else deleted)(*content, author="Us")


def marked(tag, *content):
    return para(ours(tag, *content), properties=f"<w:rPr>{tracked(tag, author='Us')}</w:rPr>")


def marked_row(tag, text):
    return row(marked(tag, text), properties=tracked(tag, author="Us"))


def moved(end, text):
    stamp = f'w:id="{end}" w:author="Us" w:date="{DATE}" w:name="move1"'
    runs = tracked(f"move{end}", run(text), author="Us")
    return f'<w:move{end}RangeStart {stamp}/>{runs}<w:move{end}RangeEnd w:id="{end}"/>'


PENDING = {
    "words": (
        [para("Pay in ", ours("del", "30"), ours("ins", "45"), " days.")],
        ["Pay in 45 days."],
    ),
    "paragraphs": (
        [marked("del", "No set-off."), marked("ins", "Tax is extra.")],
        ["Tax is extra."],
    ),
    "a paragraph before a table": (
        ["Fees", marked("del", "No set-off."), table(["Fee"]), para(ours("ins", "Net."))],
        ["Fees", table(["Fee"]), "Net."],
    ),
    "rows": (
        [table(["Fee"], marked_row("del", "Tax"), marked_row("ins", "Duty"))],
        [table(["Fee"], ["Duty"])],
    ),
    "a move": (
        [para(moved("From", "Fees. "), "Tax. ", moved("To", "Fees. "))],
        ["Tax. Fees. "],
    ),
    "a note": (
        [para("Net", ours("del", footnote(para(ours("del", "Of tax.")))), ours("ins", " cash"))],
        ["Net cash"],
    ),
    "our answer to their change": (
        [para("Cap ", inserted(ours("del", "half"), author="Old"), ours("ins", "twice"), " fees")],
        ["Cap twice fees"],
    ),
}


def authors(made, tag):
    return [mark.get(W + "author") for mark in made.body.iter(W + tag)]


@pytest.mark.parametrize("sent", ["redline", "clean"])
@pytest.mark.parametrize("name", PENDING)
def test_they_are_as_they_were_and_outside_the_laws(compared, name, sent):
    pending, clean = PENDING[name]
    old = pending if sent == "redline" else clean
    diff = compared([*old, "It shall insure."], [*pending, THEIRS])
    made, numbered = Opened(replied(diff, {0: REJECT})), EditedPackage(diff.new.document.package)
    tracked_roots(numbered)
    returned = Opened(tracked_file(numbered))
    assert made.made.verdict == "Verified"
    assert made.lines() == [*returned.lines()[:-1], "It [-shall-]{+shall+}{+[-may-]+} insure."]
    assert made.texts(False) == returned.texts(False)
    assert made.count("moveToRangeEnd") == returned.count("moveToRangeEnd")
    assert authors(made, "del") == [*authors(returned, "del"), "Us"]


def test_pending_formatting_keeps_its_place_among_the_properties(compared):
    centred = para(
        "Fees", properties='<w:jc w:val="center"/>' + tracked("pPrChange", "<w:pPr/>", "Us")
    )
    made = Opened(replied(compared([centred, "It shall insure."], [centred, THEIRS]), {0: REJECT}))
    assert [each.tag for each in next(made.body.iter(W + "pPr"))] == [W + "jc", W + "pPrChange"]


@pytest.mark.parametrize(
    ("answers", "line"),
    [
        ({}, "Pay in [-30-]{+[-45-]+}{+60+} days."),
        ({0: ACCEPT}, "Pay in [-30-]60 days."),
        ({0: REJECT}, "Pay in [-30-]{+[-45-]+}{+45+}{+[-60-]+} days."),
    ],
)
def test_their_answer_to_our_pending_words_is_answered_in_turn(compared, answers, line):
    def version(*middle):
        return [para("Pay in ", ours("del", "30"), *middle, " days.")]

    theirs = ours("ins", deleted("45", author="Them")), inserted("60", author="Them")
    made = Opened(replied(compared(version(ours("ins", "45")), version(*theirs)), answers))
    assert (made.made.verdict, made.lines()) == ("Verified", [line])
