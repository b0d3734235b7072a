from stetline.api import compare_files
from tests.compare.laws import check_laws
from tests.compare.marked import listed
from tests.docx_builder import (
    bold,
    cell,
    control,
    deleted,
    field,
    footnote,
    hidden,
    inserted,
    link,
    margin,
    para,
    picture,
    row,
    run,
    section_break,
    table,
    text_box,
    write_docx,
)

FEES = [["Role", "Rate"], ["Analyst", "$100"], ["Partner", "$400"]]


def summaries(diff):
    return [change.summary for change in diff.changes]


def test_how_word_cut_the_runs_is_no_change(word):
    cut = para("Pa", "y ", control(run("thir")), field("DOCPROPERTY Days", "ty"), bold(" "), "days")
    assert word(["Pay thirty days"], [cut]).changes == ()


def test_a_new_row_is_one_change(word):
    diff = word([table(*FEES)], [table(*FEES[:2], ["Clerk", "$50"], FEES[2])])
    assert summaries(diff) == ["Added row: Clerk | $50"]


def test_a_changed_cell_stays_in_its_row(word):
    diff = word([table(*FEES)], [table(FEES[0], ["Analyst", "$400"], ["Partner", "$100"])])
    assert listed(diff) == [("replace", "100", "400"), ("replace", "400", "100")]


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


def test_an_edit_in_a_footnote_names_the_footnote(word):
    old, new = ([para("Pay.", footnote(f"Due {when}."))] for when in ("weekly", "monthly"))
    [change] = word(old, new).changes
    assert (change.clause, change.old, change.new) == ("Footnote 1", "weekly", "monthly")


def test_a_footnote_added_beside_another_leaves_that_one_alone(word):
    first, second = footnote("See the schedule."), footnote("Taxes are extra.")
    diff = word([para("Pay.", second)], [para("Pay.", first, second)])
    assert summaries(diff) == ["Added: [1]", "Added footnote: See the schedule."]


def test_an_edit_in_a_text_box_is_found_once(word):
    old, new = ([para(text_box(f"Due {when}."))] for when in ("weekly", "monthly"))
    assert listed(word(old, new)) == [("replace", "weekly", "monthly")]


def test_another_picture_is_a_change(word):
    assert summaries(word([para(picture("a"))], [para(picture("b"))])) == ["[picture] → [picture]"]


def test_a_header_that_sections_repeat_is_compared_once(word):
    def document(text):
        return [section_break(margin("header", text), "One."), "Two."]

    diff = word(
        document("Draft 1"), document("Draft 2"), {"header": "Draft 1"}, {"header": "Draft 2"}
    )
    assert listed(diff) == [("replace", "1", "2")]


def test_headers_that_swap_sections_are_changes(word):
    def document(text):
        return [section_break(margin("header", text), "One."), "Two."]

    diff = word(document("Secret"), document("Public"), {"header": "Public"}, {"header": "Secret"})
    assert sorted((c.clause, c.new) for c in diff.changes) == [
        ("Header, section 1", "Public"),
        ("Header, section 2", "Secret"),
    ]


def test_a_new_sections_own_header_is_an_insertion(word):
    cover = section_break(margin("header", "Cover page"), "A new cover.")
    diff = word(["Terms."], [cover, "Terms."], {"header": "Draft"}, {"header": "Draft"})
    assert summaries(diff) == ["Added: A new cover.", "Added header: Cover page"]


def test_a_header_that_is_switched_off_is_still_compared(word):
    old, new = ({"section": margin("header", text, slot="first")} for text in ("Old", "New"))
    assert listed(word(["Terms."], ["Terms."], old, new)) == [("replace", "Old", "New")]


def test_cached_page_numbers_are_no_change(word):
    old, new = ({"footer": para("Page ", field("PAGE", page))} for page in "17")
    assert word(["Terms."], ["Terms."], old, new).changes == ()


def test_a_repaginated_table_of_contents_is_one_change_of_form(word):
    def contents(*pages):
        names = ("Fees", "Term")
        return [para(f"{n}\t", field("PAGEREF x", p)) for n, p in zip(names, pages, strict=True)]

    [change] = word(contents("2", "5"), contents("3", "6")).changes
    assert (change.kind, change.summary) == ("format", "Page numbers updated")


def test_formatting_is_a_change_unless_it_is_ignored(word):
    old, new = ["Pay the whole fee."], [para("Pay ", bold("the whole "), "fee.")]
    assert listed(word(old, new)) == [("format", "the whole", "the whole")]
    ignoring = word(old, new, formatting=False)
    assert ignoring.changes == ()
    assert "Formatting was ignored" in ignoring.notices[0]


def test_hiding_text_is_never_ignored(word):
    diff = word(["It is not due."], [para("It is ", hidden("not "), "due.")], formatting=False)
    assert summaries(diff) == ["Hidden"]


def test_the_same_restyling_of_many_paragraphs_is_one_change(word):
    centred = [para(text, properties='<w:jc w:val="center"/>') for text in ("One.", "Two.")]
    assert summaries(word(["One.", "Two."], centred)) == ["Alignment left → centre"]


def test_text_hidden_inside_a_move_is_a_change_of_its_own(word):
    rest = [f"Clause {n} stays where it was, with each of its words in place." for n in range(3)]
    start, end = "The Seller is ", "liable for any loss that the Buyer suffers."
    diff = word([f"{start}not {end}", *rest], [*rest, para(start, hidden("not "), end)])
    assert [(c.kind, c.summary[:6]) for c in diff.changes] == [
        ("move", "Moved:"),
        ("format", "Hidden"),
    ]


def test_a_changed_link_address_is_a_replacement(word):
    old, new = ([para(link(f"https://a.invalid/{page}", "Terms"))] for page in ("old", "new"))
    assert listed(word(old, new)) == [("replace", "https://a.invalid/old", "https://a.invalid/new")]


def test_a_link_changed_along_with_its_words_gives_both(word):
    old, new = (
        [para(link(f"https://a.invalid/{n}", text))] for n, text in enumerate(("Here", "There"))
    )
    assert listed(word(old, new)) == [
        ("replace", "Here <https://a.invalid/0>", "There <https://a.invalid/1>")
    ]


def test_a_link_edited_in_its_middle_changes_address_once(word):
    old, new = ([para(link(f"https://{n}.invalid", f"www.{n}.invalid"))] for n in "ab")
    assert listed(word(old, new)) == [
        ("replace", "https://a.invalid", "https://b.invalid"),
        ("replace", "a", "b"),
    ]


def test_tracked_changes_are_accepted_and_the_user_is_told(word):
    diff = word(["Pay in 45 days."], [para("Pay in ", deleted("30"), inserted("45"), " days.")])
    assert diff.changes == ()
    [notice] = diff.notices
    assert notice.startswith("new.docx: ")
    assert "accepted" in notice


def test_text_pasted_from_a_word_file_matches_it(tmp_path):
    blocks = [
        para("Fees", level=0),
        para(),
        para(bold("Rates."), " As below.", level=1),
        table(*FEES),
    ]
    text = tmp_path / "pasted.txt"
    text.write_text("1.\tFees\n1.1\tRates. As below.\nRole\tRate\nAnalyst\t$100\nPartner\t$450\n")
    diff = compare_files(write_docx(tmp_path / "a.docx", *blocks), text)
    check_laws(diff)
    assert listed(diff) == [("replace", "400", "450")]
    assert "pasted.txt: It is plain text" in diff.notices[0]
