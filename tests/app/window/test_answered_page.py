import pytest
from PySide6.QtGui import QTextCharFormat

from stetline.negotiation.answers import Answer, Decision, OwnComment, OwnEdit, Position
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.answers.signs import margin_signs
from stetline_app.window.document_view.styled_line import PieceRole
from tests.app.reader import filler

STAYS = "The Supplier delivers the 😀 goods to the dock on each working day."
GOES = "Interest runs on every late payment from the day on which it fell due."


def words(reader, text):
    (paragraph,) = [each for each in reader.view.diff.new.document.paragraphs if text in each.text]
    start = paragraph.text.index(text)
    return TextRange(paragraph, start, start + len(text))


def ours(reader, side=None):
    return [
        ("+" if piece.role is PieceRole.OURS else "-") + piece.text
        for _, box in reader.page.visible_boxes()
        for piece in box.pieces
        if box.side == side and (piece.is_struck or piece.role is PieceRole.OURS)
    ]


def look(reader, text):
    (piece,) = [p for _, box in reader.page.visible_boxes() for p in box.pieces if p.text == text]
    style = reader.page.row_layout.builder.face.text_format(piece)
    return style.fontStrikeOut(), style.underlineStyle()


def signs(reader):
    page = reader.page
    levels = [each for _, row in page.visible() for each in margin_signs(page.rows, row).values()]
    return [sign for level in levels for sign in level]


@pytest.fixture
def turn(reader):
    reader.compare(
        [f"{STAYS} Pay in 30, net.", GOES, *filler(3)], [f"{STAYS} Pay in 45, net.", *filler(3)]
    )
    reader.qtbot.waitUntil(lambda: reader.view.review.state.outcome is not None)
    return reader


def test_each_decision_has_a_sign_and_differs_by_more_than_colour(turn):
    looks = {(look(turn, "30"), look(turn, "45"))}
    for decision in Decision:
        turn.page.show_position(Position({0: Answer(decision, wording="40")}))
        assert signs(turn) == [decision]
        looks.add((look(turn, "30"), look(turn, "45")))
    assert len(looks) == len(Decision) + 1
    turn.page.show_position(Position({0: Answer(Decision.REJECT)}))
    assert look(turn, "30") == (False, QTextCharFormat.UnderlineStyle.DotLine)
    turn.page.show_position(Position({}))
    assert signs(turn) == []
    turn.page.show_untracked([0])
    assert turn.screen()[0].endswith("Pay in [-30-]{+45+}, (not tracked) net.")


def test_our_wording_stands_in_place_and_is_not_left_folded(turn):
    counters = [Answer(Decision.COUNTER, wording=each) for each in ("40", "No interest runs.")]
    edit = OwnEdit(words(turn, STAYS), STAYS.replace("the dock", "our own dock"))
    added = OwnEdit(words(turn, filler(3)[1]), f"{filler(3)[1]} Or not.")
    turn.page.show_position(Position(dict(enumerate(counters)), (edit, added)))
    expected = ["-the", "+our own", "-45", "+40", "+No interest runs.", "+ Or not."]
    assert ours(turn) == expected
    assert set(signs(turn)) == {Decision.COUNTER}
    turn.drag("goods", "dock")
    turn.keys("Ctrl+C")
    assert turn.clipboard() == "goods to the dock"
    assert turn.page.selected_range() == words(turn, "goods to the dock")
    turn.press("Side by side")
    turn.press("Changes only")
    assert (ours(turn, "old"), ours(turn, "new")) == ([], expected)


def test_the_page_tells_where_the_revised_words_are(turn):
    sentence, hidden = words(turn, "Pay in 45, net."), words(turn, "number 2")
    assert turn.page.sentence_at(turn.rect("30").center()) == sentence
    assert turn.page.sentence_at(turn.rect("Interest").center()) is None
    turn.drag("Pay", "net.")
    assert turn.page.selected_range() == sentence
    turn.page.show_position(Position({}, comments=(OwnComment(hidden, "Why?"),)))
    assert turn.page.top_of(hidden) == pytest.approx(turn.rect("number 2").top(), abs=4)
    plain = turn.page.grab().toImage()
    turn.page.show_commented([sentence])
    assert turn.page.grab().toImage() != plain
    deleted = TextRange(turn.view.diff.old.document.paragraphs[1], 0, len("Interest"))
    assert turn.page.top_of(deleted) == pytest.approx(turn.rect("Interest").top(), abs=4)


def test_the_page_does_not_jump_when_our_wording_grows_above_it(reader):
    reader.compare(*([f"Clause {n} allows {days} days." for n in range(30)] for days in (30, 45)))
    reader.page.verticalScrollBar().setValue(200)
    before = reader.rect("Clause 15")
    reader.page.show_position(Position({0: Answer(Decision.COUNTER, wording=GOES * 5)}))
    assert reader.rect("Clause 15") == before
