from stetline.comparison.options import Ignoring
from tests.comparison.marked import listed, summaries
from tests.docx_builder import (
    cell,
    row,
    table,
    val,
)

FEES = [["Role", "Rate"], ["Analyst", "$100"], ["Partner", "$400"]]


def test_a_new_row_is_one_change(word):
    diff = word([table(*FEES)], [table(*FEES[:2], ["Clerk", "$50"], FEES[2])])
    assert summaries(diff) == ["Added row: Clerk | $50"]


def test_a_changed_cell_stays_in_its_row(word):
    diff = word([table(*FEES)], [table(FEES[0], ["Analyst", "$400"], ["Partner", "$100"])])
    assert listed(diff) == [("replace", "$100", "$400"), ("replace", "$400", "$100")]


def test_a_new_column_leaves_the_others_alone(word):
    wider = [[a, b, c] for (a, c), b in zip(FEES, ("Place", "Leeds", "York"), strict=True)]
    assert listed(word([table(*FEES)], [table(*wider)])) == [
        ("insert", "", text) for text in ("Place", "Leeds", "York")
    ]


def test_words_that_cross_into_the_next_cell_are_a_change(word):
    diff = word([table(["Fees and taxes", "Buyer"])], [table(["Fees", "and taxes Buyer"])])
    assert listed(diff) == [("delete", "and taxes", ""), ("insert", "", "and taxes")]


def test_merging_cells_is_a_change(word):
    def fees(properties):
        return [table(["Analyst", "$100"], row("Clerk", cell(properties=properties)))]

    assert summaries(word(fees(""), fees("<w:vMerge/>"))) == ["Cell merged with the one above"]


def test_values_that_swap_rows_are_replaced_not_moved(word):
    old = table(["Party", "Cap"], ["Seller", "Unlimited"], ["Buyer", "Fees paid"])
    new = table(["Party", "Cap"], ["Seller", "Fees paid"], ["Buyer", "Unlimited"])
    assert [(c.caption, c.summary) for c in word([old], [new]).changes] == [
        ("Seller", "Unlimited → Fees paid"),
        ("Buyer", "Fees paid → Unlimited"),
    ]


def test_a_row_keeps_its_label_when_every_figure_changes(word):
    old = table(["Partner", "500", "510"], ["Clerk", "300", "310"])
    new = table(["Partner", "700", "710"], ["Clerk", "500", "510"])
    assert summaries(word([old], [new])) == ["500 → 700", "510 → 710", "300 → 500", "310 → 510"]


def test_a_serial_number_is_no_label(word):
    old = table(["1", "Flour"], ["2", "Yeast"])
    new = table(["1", "Salt"], ["2", "Flour"], ["3", "Yeast"])
    assert summaries(word([old], [new])) == ["Added row: 1 | Salt", "1 → 2", "2 → 3"]


def test_a_deleted_column_is_the_same_one_in_every_row(word):
    old = table(["Item", "List", "Net"], ["Setup", "$100", "$90"], ["Help", "$50", "$40"])
    new = table(["Item", "Net"], ["Setup", "$100"], ["Help", "$50"])
    replaced = [c.summary for c in word([old], [new]).changes if c.kind == "replace"]
    assert replaced == ["$90 → $100", "$40 → $50"]


def test_a_tick_that_slides_to_the_next_column_is_a_change(word):
    def duties(gap):
        return [table(["Buyer", "Seller"], row("X", properties=val(gap, 1)))]

    diff = word(duties("gridAfter"), duties("gridBefore"), ignoring=Ignoring(formatting=True))
    assert summaries(diff) == ["Cell moved from column 1 to 2"]


def test_a_short_row_padded_with_a_blank_cell_is_a_change_of_form(word):
    [change] = word([table(*FEES, ["Total"])], [table(*FEES, ["Total", ""])]).changes
    assert (change.kind, change.summary) == ("format", "Added cell")
