from stetline.comparison.display.folding import lay_out
from stetline.comparison.display.folds import Fold, RowFold, ShownLine
from tests.comparison.laws import segment_text
from tests.comparison.marked import compared
from tests.docx_builder import bold, para, table


def page(diff, **options):
    return described(lay_out(diff, **options)[0].items)


def described(items):
    result = []
    for item in items:
        if isinstance(item, Fold):
            result.append(item.label)
        elif isinstance(item, ShownLine):
            result.append(
                "".join(
                    f"⋯{p.folded_sentences}⋯"
                    if p.folded_sentences
                    else "".join(segment_text(item.line, s) for s in p.segments if s.op.in_new)
                    for p in item.passages
                )
            )
        else:
            result += (
                row.label if isinstance(row, RowFold) else [described(c.items) for c in row.cells]
                for row in item.rows
            )
    return result


def edited(text):
    return compared(text.format(30), text.format(45))


def test_unchanged_sentences_fold_inside_a_changed_paragraph():
    diff = edited("We sell. You buy. Pay in {} days. Keep books.¶It ends. It renews.")
    assert page(diff) == ["⋯2⋯Pay in 45 days. ⋯1⋯", "2 unchanged sentences"]


def test_a_typed_number_stays_in_view():
    assert page(edited("(a) We sell. Pay in {} days.")) == ["(a) ⋯1⋯Pay in 45 days."]


def test_an_abbreviation_does_not_end_a_fold():
    diff = edited("We sell. Acme, Inc. and Mr. Lee pay in {} days.")
    assert page(diff) == ["⋯1⋯Acme, Inc. and Mr. Lee pay in 45 days."]


def test_a_boundary_that_only_one_version_has_is_no_place_to_fold():
    diff = compared(
        "We sell. You pay, and we ship. It ends.", "We sell. You pay. We ship. It ends."
    )
    assert page(diff) == ["⋯1⋯You pay. We ship. ⋯1⋯"]


def test_context_reaches_across_paragraphs():
    diff = edited("We sell. You buy.¶Pay in {} days. Keep books. It ends.")
    assert page(diff, context=1) == ["⋯1⋯You buy.", "Pay in 45 days. Keep books. ⋯1⋯"]


def test_changes_only_can_be_turned_off():
    diff = edited("We sell.¶You buy. Pay in {} days.")
    assert page(diff, changes_only=False) == ["We sell.", "You buy. Pay in 45 days."]


def test_a_change_of_spacing_shows_with_a_sentence():
    diff = compared("We sell. You buy. It ends.", "We sell. You buy.  It ends.")
    assert page(diff) == ["⋯2⋯ It ends."]


def test_a_realigned_paragraph_shows_only_the_sentence_with_its_mark(word):
    text = "We sell. You buy. It ends."
    assert page(word([text], [para(text, properties='<w:jc w:val="right"/>')])) == ["⋯2⋯It ends."]


def test_a_changed_item_keeps_its_lead_in_and_headings(word):
    def document(days):
        return [
            para("Payment", level=0),
            para("This stays out of sight, since it is another clause.", level=1),
            para(bold("Invoices."), " We send them monthly. The Buyer shall:", level=1),
            para("check each one; and", level=2),
            para(f"pay in {days} days.", level=2),
        ]

    assert page(word(document(30), document(45))) == [
        "Payment",
        "1 unchanged sentence",
        "Invoices. ⋯1⋯The Buyer shall:",
        "1 unchanged sentence",
        "pay in 45 days.",
    ]


def test_a_changed_cell_keeps_its_row_and_column_headings(word):
    def document(rate):
        return [table(["Role", "Rate"], ["Clerk", "$5"], ["Analyst", "$9"], ["Partner", rate])]

    assert page(word(document("$40"), document("$45"))) == [
        [["Role"], ["Rate"]],
        "2 unchanged rows",
        [["Partner"], ["$45"]],
    ]


def test_a_fold_says_that_it_holds_renumbered_clauses(word):
    clauses = [para(f"We {verb} the goods daily.", level=0) for verb in ("make", "pack", "ship")]
    assert page(word(clauses, [para("You must order first.", level=0), *clauses])) == [
        "You must order first.",
        "We make the goods daily.",
        "2 unchanged sentences, 2 clauses renumbered",
    ]
