import pytest

from stetline.redline.counter_draft import counter_draft
from stetline.redline.options import RedlineOptions
from tests.docx_builder import deleted, footnote, inserted, para, table
from tests.redline.opened import Opened

LAW = "This agreement is the entire written agreement of the parties on its subject."
REST = [
    "Fees are due in advance each month.",
    "Notices go by post or by hand.",
    "Either may end it.",
]


@pytest.fixture
def reply(compared):
    """The counter-draft that rejects the changes whose text holds any of the words given."""

    def make(*versions, rejecting):
        diff = compared(*versions)
        texts = (f"{change.kind} {change.old} {change.new}" for change in diff.changes)
        rejected = [at for at, text in enumerate(texts) if any(w in text for w in rejecting)]
        made = counter_draft(diff, rejected, RedlineOptions("Us"))
        assert made.sound
        return Opened(made)

    return make


def test_only_the_rejected_changes_are_undone(reply):
    old, new = ["Pay in 30 days.", "It shall insure."], ["Pay in 45 days.", "It may insure."]
    lines = reply(old, new, rejecting=["may"]).lines()
    assert lines == ["Pay in 45 days.", "It [-may-]{+shall+} insure."]


def test_their_tracked_changes_are_taken_as_made(reply):
    new = [para("Pay in ", deleted("30"), inserted("45"), " days."), "It may insure."]
    lines = reply(["Pay in 30 days.", "It shall insure."], new, rejecting=["45"]).lines()
    assert lines == ["Pay in [-45-]{+30+} days.", "It may insure."]


def test_rows_notes_and_headers_come_back(reply):
    old = [table(["Fee", "$5"], ["Tax", "$1"]), para("Net.", footnote("Of duty."))]
    parts = {"header": "Draft 1"}, {"header": "Draft 2"}
    made = reply(old, [table(["Fee", "$5"]), "Net."], *parts, rejecting=["Tax", "note", "1"])
    assert made.texts(True) == ["Fee", "$5", "Tax", "$1", "Net.\ufffc", "Of duty.", "Draft 1"]


def test_an_edit_is_undone_where_its_text_has_moved_to(reply):
    made = reply(
        [LAW, *REST], [*REST[:2], LAW.replace("written", "oral"), REST[2]], rejecting=["replace"]
    )
    assert made.texts(True) == [*REST[:2], LAW, REST[2]]


def test_a_rejected_move_takes_its_edits_back(reply):
    made = reply(
        [LAW, *REST], [*REST[:2], LAW.replace("written", "oral"), REST[2]], rejecting=["move"]
    )
    assert made.texts(True) == [LAW, *REST]


def test_text_that_moved_into_a_rejected_table_is_not_lost(reply):
    made = reply([LAW, *REST], [*REST[:2], table(["Law", LAW]), REST[2]], rejecting=["insert"])
    assert made.texts(True) == [LAW, *REST]
