import pytest

from stetline.api.comparing import compare_files
from stetline.comparison.options import Ignoring
from tests.comparison.laws import check_laws
from tests.comparison.marked import listed, summaries
from tests.docx_builder import (
    bold,
    control,
    deleted,
    field,
    footnote,
    hidden,
    inserted,
    link,
    para,
    picture,
    run,
    table,
    text_box,
    val,
    write_docx,
)

FEES = [["Role", "Rate"], ["Analyst", "$100"], ["Partner", "$400"]]


def test_how_word_cut_the_runs_is_no_change(word):
    cut = para("Pa", "y ", control(run("thir")), field("HYPERLINK", "ty"), bold(" "), "days")
    assert word(["Pay thirty days"], [cut]).changes == ()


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
    assert summaries(word([para(picture("a"))], [para(picture("b"))])) == ["Replaced: [picture]"]


def test_a_repaginated_table_of_contents_is_one_change_of_form(word):
    def contents(*pages):
        names = ("Fees", "Term")
        return [para(f"{n}\t", field("PAGEREF x", p)) for n, p in zip(names, pages, strict=True)]

    [change] = word(contents("2", "5"), contents("3", "6")).changes
    assert (change.kind, change.summary) == ("format", "Page numbers updated")


def test_formatting_is_a_change_unless_it_is_ignored(word):
    old, new = ["Pay the whole fee."], [para("Pay ", bold("the whole "), "fee.")]
    assert listed(word(old, new)) == [("format", "the whole", "the whole")]
    ignoring = word(old, new, ignoring=Ignoring(formatting=True))
    assert ignoring.changes == ()
    assert "Formatting was ignored" in ignoring.notices[0]


def test_hiding_text_is_never_ignored(word):
    diff = word(
        ["It is not due."],
        [para("It is ", hidden("not "), "due.")],
        ignoring=Ignoring(formatting=True),
    )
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
    assert listed(diff) == [("replace", "$400", "$450")]
    assert "pasted.txt: It is plain text" in diff.notices[0]


def test_struck_text_does_not_match_plain_text(tmp_path):
    text = tmp_path / "a.txt"
    text.write_text("It is not due.")
    path = write_docx(tmp_path / "a.docx", para("It is ", run("not", "<w:strike/>"), " due."))
    assert summaries(compare_files(path, text)) == ["No longer struck through"]


@pytest.mark.parametrize("colour", ["FFFFFF", "FEFDFE"])
def test_white_text_is_never_ignored(word, colour):
    new = [para("It is ", run("not", val("color", colour)), " due.")]
    assert summaries(word(["It is not due."], new, ignoring=Ignoring(formatting=True))) == [
        f"Colour black → {colour}"
    ]


def test_a_word_stored_differently_still_shows_its_formatting(word):
    new = [para("c", run("afe\u0301", "<w:strike/>"))]
    assert summaries(word(["café"], new)) == ["Struck through"]


def test_a_picture_has_no_font(word):
    bolder = picture("a").replace("<w:r>", "<w:r><w:rPr><w:b/></w:rPr>")
    assert word([para(picture("a"))], [para(bolder)]).changes == ()
