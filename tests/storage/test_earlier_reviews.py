"""Decisions and notes in a later save of either file."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from stetline.api.comparing import compare_files
from stetline.comparison.comparing import compare_documents
from stetline.formats.reading import read_pasted
from stetline.negotiation.answers import Answer, Decision
from stetline.storage.reviews import Marks, ReviewFile
from tests.docx_builder import bold, cell, deleted, inserted, para, row, run, table, write_docx

FORMATS = Path(__file__).parent / "formats"
OLD = """This lease is between Ida Fenwick and Tom Garrow, at a rent of £900.
The tenant shall pay the deposit within 30 days. It is held on trust.
The tenant shall keep the rooms clean and shall not keep any animal there.
The landlord shall insure the building against fire and flood."""
NEW = OLD.replace("30 days", "45 days").replace("clean", "spotless").replace("flood", "storm")
REJECT = Answer(Decision.REJECT, "We would go to 40.")
ACCEPT, DISCUSS = Answer(Decision.ACCEPTED), Answer(Decision.DISCUSS)
MARKS = {"45": REJECT, "spotless": ACCEPT, "storm": DISCUSS}
ABOVE = "The parties have agreed as follows.\n"


class Pair:
    def __init__(self, folder, diff):
        self.file, self.changes = ReviewFile(folder, diff), diff.changes

    def mark(self, marks):
        self.file.set({at: marks[c.new] for at, c in enumerate(self.changes) if c.new in marks})

    @property
    def marks(self):
        return {self.changes[at].new: mark for at, mark in self.file.load().by_change.items()}

    @property
    def report(self):
        return self.file.load().carried


@pytest.fixture
def pasted(settings_folder):
    return lambda *texts: Pair(settings_folder, compare_documents(*map(read_pasted, texts)))


@pytest.fixture
def saved(settings_folder, tmp_path):
    def saved(old, new):
        paths = write_docx(tmp_path / "old.docx", *old), write_docx(tmp_path / "new.docx", *new)
        return Pair(settings_folder, compare_files(*paths))

    return saved


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (OLD, NEW.replace("pay the", "pay  the")),
        (OLD, NEW.replace("45 days", "45  days")),
        (OLD, NEW.replace("Ida F", "Ida  F")),
        (OLD, ABOVE + NEW),
        (ABOVE + OLD, NEW),
        (ABOVE + OLD, ABOVE + NEW),
        (OLD, NEW.replace("on trust", "in a bank")),
        (OLD, NEW.replace("£900", "£950")),
    ],
)
def test_marks_are_carried_to_the_same_changes(pasted, old, new):
    pasted(OLD, NEW).mark(MARKS)
    later = pasted(old, new)
    assert {words.strip(): mark for words, mark in later.marks.items()} == MARKS
    assert later.report == (
        "Carried over from an earlier save: 3 decisions and 1 note. Not carried: none."
    )


@pytest.mark.parametrize(("was", "now"), [("45", "50"), ("shall pay", "shall not pay")])
def test_a_mark_waits_while_its_change_reads_differently(pasted, was, now):
    pasted(OLD, NEW).mark(MARKS)
    later = pasted(OLD, NEW.replace(was, now))
    assert later.marks == {"spotless": ACCEPT, "storm": DISCUSS}
    assert "2 decisions. Not carried: 1 decision and 1 note," in later.report
    later.mark({"storm": ACCEPT})
    assert later.file.load().unmatched == (REJECT,)
    assert pasted(OLD, ABOVE + NEW).marks == MARKS | {"storm": ACCEPT}


def test_a_carried_mark_that_is_taken_back_stays_so(pasted):
    pasted(OLD, NEW).mark(MARKS)
    pasted(OLD, ABOVE + NEW).mark(dict.fromkeys(MARKS, Answer()))
    assert pasted(OLD, ABOVE + NEW).marks == {}
    assert pasted(OLD, ABOVE + NEW + " ").marks == {}
    assert pasted(OLD, NEW).marks == MARKS


@pytest.mark.parametrize(("was", "now"), [("Tom Garrow", "Jo Quill"), ("Ida Fenwick", "Oak Ltd")])
def test_nothing_is_carried_into_another_deal(pasted, was, now):
    pasted(OLD, NEW).mark(MARKS)
    assert pasted(OLD.replace(was, now), NEW.replace(was, now)).file.load() == Marks({}, (), "")
    against_the_precedent = pasted(OLD, NEW.replace(was, now))
    assert against_the_precedent.file.load()[:2] == ({}, ())
    assert against_the_precedent.report.startswith("Not carried over: 3 decisions and 1 note")


def test_a_file_that_is_overwritten_may_have_another_sum(saved):
    saved(OLD.splitlines(), NEW.splitlines()).mark(MARKS)
    assert saved(OLD.splitlines(), NEW.replace("£900", "£950").splitlines()).marks == MARKS


def test_a_mark_does_not_pass_to_the_same_edit_in_another_place(saved):
    def version(first, second):
        rows = row(cell("Rent days"), cell(first)), row(cell("Cure days"), cell(second))
        return [*OLD.splitlines(), table(*rows)]

    saved(version("30", "30"), version("45", "30")).mark(MARKS)
    assert saved(version("30", "30"), version("30", "45")).marks == {}
    both = saved(version("30", "30"), version("45", "45"))
    assert both.file.load().by_change == {0: REJECT}


def test_accepting_one_format_does_not_accept_another_on_the_same_words(saved):
    old = ["Rent is not due monthly."]
    saved(old, [para("Rent is ", bold("not"), " due monthly.")]).mark({"not": ACCEPT})
    assert saved(old, [para("Rent is ", run("not", "<w:strike/>"), " due monthly.")]).marks == {}


def test_a_change_of_layout_is_decided_and_carried_while_its_values_stand(saved):
    def spaced(line):
        spacing = f'<w:spacing w:line="{line}" w:lineRule="auto"/>'
        return [para(text, properties=spacing) for text in OLD.splitlines()]

    old = OLD.splitlines()
    first = saved(old, spaced(360))
    assert [change.new for change in first.changes] == [""]
    first.mark({"": REJECT})
    assert saved(old, spaced(360)).marks == {"": REJECT}
    assert saved(old, [ABOVE.strip(), *spaced(360)]).marks == {"": REJECT}
    assert saved(old, spaced(480)).marks == {}


def test_a_review_without_fingerprints_gains_them_when_it_is_opened(pasted, settings_folder):
    shutil.copytree(FORMATS / "reviews-1", settings_folder / "reviews")
    marks = {"45": Answer(Decision.REJECT, "Too long.")}
    assert pasted("Pay in 30 days.", "Pay in 45 days.").marks == marks
    assert pasted("Pay in 30 days.", "Pay  in 45 days.").marks == marks


def test_the_sample_with_fingerprints_is_carried(pasted, settings_folder):
    shutil.copytree(FORMATS / "reviews-1-fingerprints", settings_folder / "reviews")
    assert pasted(OLD, ABOVE + NEW).marks == MARKS


def test_a_damaged_review_of_other_files_is_passed_over(pasted, settings_folder):
    pasted(OLD, NEW).mark(MARKS)
    damaged = settings_folder / "reviews" / "other.json"
    damaged.write_text(json.dumps({"format": 1, "marks": [], "sketches": [3]}))
    assert (pasted(OLD, ABOVE + NEW).marks, damaged.exists()) == (MARKS, True)


def test_answers_are_not_carried_to_the_same_change_in_the_next_round(saved):
    first, _, *rest = OLD.splitlines()
    sent = [first, "The tenant shall pay the deposit within 30 days.", *rest]
    theirs = [first, "The tenant shall pay the deposit within 45 days.", *rest]
    saved(sent, theirs).mark({"45": REJECT})
    marks = deleted("30", author="Them"), inserted("30", author="Us")
    reply = [first, para("The tenant shall pay the deposit within ", *marks, " days."), *rest]
    again = saved([*reply, "No pets."], [*theirs, "No pets."])
    assert (again.marks, again.report) == ({}, "")
    assert saved([*sent, "No pets."], [*theirs, "No pets."]).marks == {"45": REJECT}


def test_a_round_of_a_deal_takes_answers_only_from_the_same_original(pasted, settings_folder):
    def marks(*texts):
        diff = compare_documents(*map(read_pasted, texts))
        return Pair(settings_folder, replace(diff, old_was_sent=True)).marks

    pasted(OLD, NEW).mark(MARKS)
    assert marks(ABOVE + OLD, ABOVE + NEW) == {}
    assert marks(OLD, ABOVE + NEW) == MARKS
