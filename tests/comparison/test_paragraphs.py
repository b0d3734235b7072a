import pytest

from tests.comparison.marked import compared, listed, marked, markup
from tests.docx_builder import para, run

SUPPLY = "The Seller shall deliver the flour to the bakery by noon each day."
PRICE = "The Buyer shall pay the price within thirty days of each invoice."
BOOKS = "Each party keeps its books for six years and lets the other inspect them."
LAW = "This agreement is governed by the law of Scotland, whose courts alone may hear a claim."
INSURE = "The Carrier insures every load against fire, flood and theft at its own written cost."


def test_a_split_paragraph_is_a_change_of_the_mark_alone():
    diff = compared(f"{SUPPLY} {PRICE}", f"{SUPPLY}¶{PRICE}")
    assert marked(diff) == f"{SUPPLY}[- -]{{+¶+}}{PRICE}"
    assert [change.summary for change in diff.changes] == ["Paragraph split"]


def test_a_joined_heading_is_a_change_of_the_mark_alone():
    diff = compared(f"{SUPPLY}¶Price.¶{PRICE}", f"{SUPPLY}¶Price. {PRICE}")
    assert marked(diff) == f"{SUPPLY}¶Price.[-¶-]{{+ +}}{PRICE}"
    assert [change.summary for change in diff.changes] == ["Paragraphs joined"]


def test_a_sentence_that_changes_paragraph_moves_only_the_mark():
    assert markup(f"{SUPPLY} {PRICE}¶{BOOKS}", f"{SUPPLY}¶{PRICE} {BOOKS}") == (
        f"{SUPPLY}[- -]{{+¶+}}{PRICE}[-¶-]{{+ +}}{BOOKS}"
    )


def test_a_list_broken_out_of_its_sentence_keeps_its_words():
    assert markup("Supply: rye; wheat; and oats.", "Supply:¶rye;¶wheat; and¶oats.") == (
        "Supply:[- -]{+¶+}rye;[- -]{+¶+}wheat; and[- -]{+¶+}oats."
    )


def test_a_list_broken_out_with_new_punctuation_keeps_its_words():
    old = "The Seller shall deliver the Goods, install the Goods and train the staff."
    new = "The Seller shall:¶deliver the Goods;¶install the Goods; and¶train the staff."
    assert not any(map(str.isalpha, "".join(c.old + c.new for c in compared(old, new).changes)))


def test_short_entries_pair_by_their_labels():
    assert markup("Term: 2 years¶Notice: 30 days", "Term: 6 months¶Notice: 1 week") == (
        "Term: [-2 years-]{+6 months+}¶Notice: [-30 days-]{+1 week+}"
    )


def test_a_move_says_how_it_was_restyled(word):
    rest = [PRICE, BOOKS, LAW]
    moved = para(run(SUPPLY, "<w:strike/>"), properties='<w:jc w:val="center"/>')
    move, struck = word([SUPPLY, *rest], [*rest, moved]).changes
    assert move.summary.endswith("(Alignment left → centre)")
    assert struck.summary == "Struck through"


def test_a_moved_sentence_that_was_struck_whole_is_still_a_move(word):
    new = [PRICE, BOOKS, para(f"{LAW} ", run(SUPPLY, "<w:strike/>"))]
    [move] = word([f"{PRICE} {SUPPLY}", BOOKS, LAW], new).changes
    assert (move.kind, move.summary[-16:]) == ("move", "(Struck through)")


def test_unrelated_paragraphs_are_not_mixed_with_their_neighbours():
    edited = PRICE.replace("thirty", "sixty")
    assert listed(compared(f"{SUPPLY}¶{BOOKS}¶{PRICE}", f"{SUPPLY}¶{edited}¶{LAW}")) == [
        ("delete", BOOKS, ""),
        ("replace", "thirty", "sixty"),
        ("insert", "", LAW),
    ]


def test_one_edit_among_identical_paragraphs():
    blanks = ["Left blank."] * 40
    edited = [*blanks[:20], "Left open.", *blanks[21:]]
    assert listed(compared("¶".join(blanks), "¶".join(edited))) == [("replace", "blank", "open")]


def test_a_moved_paragraph_is_one_move():
    diff = compared(f"{SUPPLY}¶{PRICE}¶{BOOKS}¶{LAW}", f"{PRICE}¶{BOOKS}¶{LAW}¶{SUPPLY}")
    assert marked(diff) == f"[<{SUPPLY}¶<]{PRICE}¶{BOOKS}¶{LAW}¶{{>{SUPPLY}¶>}}"
    assert listed(diff) == [("move", SUPPLY, SUPPLY)]


def test_a_word_changed_inside_a_move_is_a_change_of_its_own():
    edited, rest = INSURE.replace("written", "oral"), f"{PRICE}¶{BOOKS}¶{LAW}"
    assert listed(compared(f"{INSURE}¶{rest}", f"{rest}¶{edited}")) == [
        ("move", INSURE, edited),
        ("replace", "written", "oral"),
    ]


def test_words_dropped_from_a_move_are_called_deleted():
    rest = f"{PRICE}¶{BOOKS}¶{LAW}"
    diff = compared(f"{INSURE}¶{rest}", f"{rest}¶{INSURE.replace('written ', '')}")
    assert diff.changes[1].summary == "Deleted: written"


def test_a_heading_moves_with_its_clause():
    clause, rest = f"Supply¶{SUPPLY}", f"{PRICE}¶{BOOKS}¶{LAW}"
    diff = compared(f"{clause}¶{rest}", f"{rest}¶{clause}")
    assert listed(diff) == [("move", f"Supply\n{SUPPLY}", f"Supply\n{SUPPLY}")]


def test_a_sentence_moves_from_one_paragraph_to_another():
    diff = compared(f"{PRICE} {SUPPLY}¶{BOOKS}¶{LAW}", f"{PRICE}¶{BOOKS}¶{LAW} {SUPPLY}")
    assert listed(diff) == [("move", SUPPLY, SUPPLY)]


def test_a_few_words_are_no_move():
    diff = compared(f"{PRICE} Time matters.¶{BOOKS}", f"{PRICE}¶{BOOKS} Time matters.")
    assert [kind for kind, _, _ in listed(diff)] == ["delete", "insert"]


def test_a_moved_clause_says_where_it_came_from(word):
    clauses = [para(text, level=0) for text in (SUPPLY, PRICE, BOOKS, LAW)]
    move = word(clauses, [*clauses[1:], clauses[0]]).changes[-1]
    assert (move.kind, move.clause) == ("move", "4")
    assert move.summary.startswith("Moved from 1: The Seller")


def test_a_new_clause_is_one_change_and_the_renumbering_another(word):
    clauses = [para(text, level=0) for text in (SUPPLY, PRICE, BOOKS)]
    added = [para("Law", level=0), para(LAW, level=1), para(INSURE, level=1)]
    diff = word(clauses, [clauses[0], *added, *clauses[1:]])
    assert listed(diff) == [
        ("insert", "", f"Law\n{LAW}\n{INSURE}"),
        ("replace", "2., 3.", "3., 4."),
    ]
    assert diff.changes[1].tags == ("renumbering",)
    assert diff.changes[1].summary == "2 clauses renumbered: 2 to 3 → 3 to 4"


def test_a_number_alone_is_a_difference(word):
    assert listed(word([para(SUPPLY)], [para(SUPPLY, level=0)])) == [("insert", "", "1.")]


@pytest.mark.parametrize(
    ("flip", "summary"), [(1, "Added 1 blank line"), (-1, "Deleted 1 blank line")]
)
def test_a_blank_line_is_a_difference(word, flip, summary):
    diff = word(*[[SUPPLY, PRICE], [SUPPLY, para(), PRICE]][::flip])
    assert [change.summary for change in diff.changes] == [summary]
