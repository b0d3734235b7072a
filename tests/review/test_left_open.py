"""Their changes that our last reply neither accepted nor answered."""

import pytest

from stetline.api.comparing import compare_files
from stetline.api.reviewing import review_diff
from stetline.export.issues.issues_table import issues_table
from stetline.negotiation.answers import Position
from tests.docx_builder import deleted, hidden, inserted, para, write_docx

OPEN = para("The tenant ", deleted("shall"), inserted("may"), " keep the rooms clean.")
STRUCK = para("No animal may be kept", deleted(" on the roof"), " at any time.")
REJECTED = para("The deposit is ", deleted("not "), inserted("not ", author="Us"), "returned.")
OURS = para("The landlord insures against fire", inserted(" and flood", author="Us"), ".")
SENT = para("The rent is paid monthly.")
TURN = para("The rent is paid ", deleted("monthly"), inserted("weekly"), ".")


@pytest.fixture
def review(tmp_path):
    def review(*theirs):
        old = write_docx(tmp_path / "reply.docx", OPEN, STRUCK, REJECTED, OURS, SENT)
        new = write_docx(tmp_path / "turn.docx", *theirs, REJECTED, OURS, TURN)
        return review_diff(compare_files(old, new), proofreading=None)

    return review


def found(review):
    return [(each.old, each.new, each.is_tracked) for each in review.left_open]


def test_only_their_unanswered_marks_are_left_open(review):
    assert found(review(OPEN, STRUCK)) == [("shall", "may", True), ("on the roof", "", True)]


def test_those_that_they_accepted_themselves_are_no_longer_tracked(review):
    cleaned = review("The tenant may keep the rooms clean.", "No animal may be kept at any time.")
    assert found(cleaned) == [("shall", "may", False), ("on the roof", "", False)]
    table = issues_table(cleaned, Position({}), cleaned.diff, private_notes=False)
    assert ["No longer tracked" in str(row) for row in table.rows] == [False, True, True]
    ours = "".join(words for line in table.rows[1][2] for words, _ in line)
    assert ours == "The tenant shall keep the rooms clean."


def test_one_that_they_withdrew_is_a_change_of_this_turn(review):
    withdrawn = review("The tenant shall keep the rooms clean.", STRUCK)
    assert found(withdrawn) == [("on the roof", "", True)]


def test_hidden_words_that_they_struck_stay_out_of_the_issues_list(tmp_path):
    struck = para("No animal may be kept", deleted(hidden(" (a bluff)")), " at any time.")
    old, new = (write_docx(tmp_path / f"{n}.docx", struck, p) for n, p in enumerate((SENT, TURN)))
    review = review_diff(compare_files(old, new), proofreading=None)
    table = issues_table(review, Position({}), review.diff, private_notes=False)
    assert (len(table.rows), "bluff" in str(table.rows)) == (2, False)
