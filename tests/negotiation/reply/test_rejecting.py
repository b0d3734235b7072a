import pytest

from stetline.redline.options import RedlineOptions
from tests.docx_builder import (
    STYLES,
    control,
    deleted,
    footnote,
    inserted,
    link,
    para,
    style,
    table,
)
from tests.negotiation.reply import replies
from tests.redline.opened import Opened

LAW = "This agreement is the entire written agreement of the parties on its subject."
REST = [
    "Fees are due in advance each month.",
    "Notices go by post or by hand.",
    "Either may end it.",
]
LAST = "Signed below."


@pytest.fixture
def reply(compared):
    """The reply that rejects the changes whose text holds any of the words given."""

    def make(*versions, rejecting):
        diff = compared(*versions)
        texts = (f"{change.kind} {change.old} {change.new}" for change in diff.changes)
        rejected = [at for at, text in enumerate(texts) if any(w in text for w in rejecting)]
        made = replies.rejecting(diff, rejected, RedlineOptions("Us"))
        assert made.sound
        return Opened(made)

    return make


def test_only_the_rejected_changes_are_undone(reply):
    old, new = ["Pay in 30 days.", "It shall insure."], ["Pay in 45 days.", "It may insure."]
    lines = reply(old, new, rejecting=["may"]).lines()
    assert lines == ["Pay in 45 days.", "It [-shall-]{+shall+}{+[-may-]+} insure."]


def test_what_they_tracked_is_answered_like_the_rest(reply):
    new = [para("Pay in ", deleted("30"), inserted("45"), " days."), "It may insure."]
    lines = reply(["Pay in 30 days.", "It shall insure."], new, rejecting=["45"]).lines()
    assert lines == ["Pay in [-30-]{+30+}{+[-45-]+} days.", "It may insure."]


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


@pytest.mark.parametrize(("edit", "word"), [({}, "written"), ({1: replies.ACCEPT}, "oral")])
def test_a_rejected_move_takes_back_its_edits_unless_they_are_agreed(compared, edit, word):
    diff = compared([LAW, *REST], [*REST[:2], LAW.replace("written", "oral"), REST[2]])
    made = Opened(replies.replied(diff, {0: replies.REJECT} | edit))
    assert made.texts(True) == made.texts(False) == [LAW.replace("written", word), *REST]


def test_text_that_moved_into_a_rejected_table_is_not_lost(reply):
    made = reply([LAW, *REST], [*REST[:2], table(["Law", LAW]), REST[2]], rejecting=["insert"])
    assert made.texts(True) == [LAW, *REST]


@pytest.mark.parametrize(
    ("rejected", "words", "address"),
    [
        ("hire", "Terms of sale for the north and its dealers abroad", "https://b/"),
        ("dealers", "Terms of hire for the north and its agents abroad", "https://b/"),
        ("https", "Terms of hire for the north and its dealers abroad", "https://a/"),
    ],
)
def test_changes_inside_a_changed_link_are_undone_apart(reply, rejected, words, address):
    old = para(link("https://a/", "Terms of sale for the north and its agents abroad"))
    new = para(link("https://b/", "Terms of hire for the north and its dealers abroad"))
    [paragraph] = reply([old], [new], rejecting=[rejected]).read(True).paragraphs
    assert (paragraph.text, {span.link for span in paragraph.spans}) == (words, {address})


@pytest.mark.parametrize("cut", ["written ", "This ", " on its subject"])
def test_words_cut_from_a_moved_clause_come_back_in_their_place(reply, cut):
    made = reply([LAW, *REST, LAST], [*REST, LAW.replace(cut, ""), LAST], rejecting=["delete"])
    assert made.texts(True) == [*REST, LAW, LAST]


def test_words_cut_from_a_moved_clause_do_not_come_back_in_its_note(reply):
    note = footnote("Save for fraud.")
    old, new = para(LAW, " Truly", note), para(LAW, note)
    made = reply([old, *REST], [*REST[:2], new, REST[2]], rejecting=["delete"])
    assert made.texts(True)[2:] == [LAW + " Truly\ufffc", REST[2], "Save for fraud."]


def test_a_note_is_undone_by_rejecting_its_text_alone(reply):
    noted, bare = [para("Fees", footnote("Net of tax."), " are due.")], ["Fees are due."]
    assert reply(noted, bare, rejecting=["Net"]).lines() == ["Fees[-†-]{+†+} are due."]
    assert reply(bare, noted, rejecting=["Net"]).lines() == ["Fees{+[-†-]+} are due."]


@pytest.mark.parametrize(
    ("rejected", "kept"),
    [("move", [LAW, "Signed by us"]), ("delete", ["1998", LAW, "Signed by us"])],
)
def test_a_row_does_not_come_or_go_with_the_text_that_moved_in_it(reply, rejected, kept):
    old, new = [table([LAW, "1998"]), *REST, LAST], [*REST, table([LAW, "Signed by us"]), LAST]
    texts = reply(old, new, rejecting=[rejected]).texts(True)
    assert [text for text in texts if text and text not in (*REST, LAST)] == kept


def test_a_number_comes_back_though_the_look_changed_too(compared):
    diff = compared([para(LAW, level=0)], [para(LAW, properties='<w:jc w:val="center"/>')])
    [number] = (at for at, each in enumerate(diff.changes) if each.old == "1.")
    made = Opened(replies.rejecting(diff, [number], RedlineOptions()))
    assert made.read(True).paragraphs[0].number == "1."


def test_a_rejected_control_leaves_no_empty_one(reply):
    made = reply(REST, [control(para("Scope") + para("Term")), *REST], rejecting=["insert"])
    assert made.texts(True) == REST
    assert made.count("customXmlDelRangeStart") == 2 * made.count("sdt")


def test_a_rejection_that_cannot_be_made_is_named(reply):
    parts = ({"styles": STYLES + style("Clause", characters=e)} for e in ("", "<w:strike/>"))
    versions = ([para(LAW, style="Clause"), f"Pay in {days} days."] for days in (30, 45))
    verdict = reply(*versions, *parts, rejecting=["format"]).made.verdict
    assert verdict.startswith("Verified, but it does not undo 1 rejected change")
