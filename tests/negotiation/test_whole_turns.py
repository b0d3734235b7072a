"""Replies and merges through the public interface, with wording and marks as people leave them."""

import re

import pytest

import stetline
from stetline.formats.docx.markup import W
from tests.docx_builder import deleted, footnote, inserted, para, write_docx
from tests.redline.opened import Opened

LAW = "This agreement is governed by the law of England and Wales."
PAY = "Pay within thirty days of the invoice."
AUDIT = para("The Buyer may audit the books.", footnote("At its own cost."))
BY_TWO = para(
    "Pay within ",
    deleted("thirty", author="Ann"),
    inserted("sixty", author="Ann"),
    inserted(" clear working", author="Bo"),
    " days of the invoice.",
)


@pytest.fixture
def reply(tmp_path):
    def reply(old, new, answer=None, **rest):
        paths = (write_docx(tmp_path / f"{n}.docx", *v, LAW) for n, v in enumerate((old, new)))
        comparison, out = stetline.compare(*paths), tmp_path / "reply.docx"
        decisions = [{"change": comparison.changes[0].id, **answer}] if answer else []
        said = comparison.reply(out, {"decisions": decisions, **rest}, author="Us")
        assert said[0] == "Verified."
        return Opened(out.read_bytes())

    return reply


def counter(wording):
    return {"decision": "counter", "wording": wording}


def texts(opened, accept=True):
    return [each.text.replace("\ufffc", "^") for each in opened.read(accept).paragraphs]


def marks(opened):
    found = (mark for root in opened.xml.values() for mark in root.iter(W + "ins", W + "del"))
    return [(m.get(W + "author"), "".join(m.itertext()).strip()) for m in found if len(m)]


@pytest.mark.parametrize("ending", ["\r", "\r\n", "\x0b", "\u2028"])
def test_pasted_wording_loses_its_codes_and_keeps_its_lines(reply, ending):
    wording = f"ten\x00 days.{ending}Or\ud800 two"
    made = reply([PAY], [PAY.replace("thirty", "sixty")], counter(wording))
    assert texts(made) == ["Pay within ten days.", "Or two days of the invoice.", LAW]


def test_our_wording_can_leave_out_a_note(reply):
    made = reply([AUDIT], [AUDIT], edits=[{"text": "books.[1]", "wording": "accounts."}])
    assert texts(made) == ["The Buyer may audit the accounts.", LAW]
    assert ("Us", "At its own cost.") in marks(made)
    assert texts(made, False) == ["The Buyer may audit the books.^", LAW, "At its own cost."]


@pytest.mark.parametrize(("old", "new"), [([PAY, AUDIT], [PAY]), ([PAY], [PAY, AUDIT])])
def test_a_clause_with_a_note_is_countered_without_it(reply, old, new):
    made = reply(old, new, counter("No audits."))
    assert texts(made) == [PAY, "No audits.", LAW]


def test_neighbouring_marks_keep_their_authors(reply, tmp_path):
    wanted = [("Ann", "thirty"), ("Ann", "sixty"), ("Bo", "clear working")]
    assert marks(reply([PAY], [BY_TWO])) == wanted
    stetline.merge(tmp_path / "0.docx", [tmp_path / "1.docx"]).save(tmp_path / "merged.docx")
    assert marks(Opened((tmp_path / "merged.docx").read_bytes())) == wanted


def test_our_pending_marks_stay_once_word_has_removed_names_and_dates(reply):
    def clause(author, *more):
        ours = deleted("sixty", author=author), inserted("forty", author=author)
        return para("Pay within ", *ours, " days", *more, " of the invoice.")

    returned = re.sub(r' w:date="[^"]*"', "", clause("Author", inserted(" net", author="Author")))
    made = reply([clause("Us")], [returned])
    assert marks(made) == [("Author", "sixty"), ("Author", "forty"), ("Author", "net")]
