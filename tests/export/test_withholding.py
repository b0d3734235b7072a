import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stetline.api.comparing import compare_files
from stetline.api.reviewing import review_diff
from stetline.comparison.display.folding import lay_out
from stetline.comparison.options import Ignoring
from stetline.export.comparison_excerpt import change_excerpt
from stetline.export.comparison_text import PlainText
from stetline.export.comparison_web_page import html_page
from stetline.export.hidden_text.withholding import review_showing, without_hidden_words
from stetline.export.table_csv import table_csv
from tests.docx_builder import (
    NUMBERING,
    abstract_list,
    cell,
    deleted,
    footnote,
    hidden,
    inserted,
    link,
    list_instance,
    list_level,
    para,
    row,
    run,
    table,
    text_box,
    write_docx,
)

VANISH = "<w:vanish/>"


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("versions")

    def compare(old, new, numbering=NUMBERING, **options):
        versions = ("a.docx", old), ("b.docx", new)
        files = (write_docx(folder / name, *own, numbering=numbering) for name, own in versions)
        return compare_files(*files, **options)

    return compare


def marked(diff):
    shown = without_hidden_words(diff)
    return " ".join(PlainText(shown).stories(lay_out(shown, changes_only=False))).strip()


def exported(diff):
    review = review_diff(diff, proofreading=None)
    shown = without_hidden_words(review.diff)
    assert [each.kind for each in shown.changes] == [each.kind for each in diff.changes]
    return "\n".join(
        [
            html_page(shown, context=1),
            html_page(shown, changes_only=False),
            table_csv(review_showing(review, shown), {}).decode(),
            *(each for n in range(len(diff.changes)) for each in change_excerpt(diff, n)),
            repr(shown.changes),
        ]
    )


def unseen(anchor):
    return anchor.replace("<w:r>", f"<w:r><w:rPr>{VANISH}</w:rPr>", 1)


def test_a_deletion_keeps_its_place_without_its_words(compared):
    diff = compared([para("Pay 80.", hidden(" We would settle at 60."))], ["Pay 80."])
    assert marked(diff) == "Pay 80.[-[hidden text]-]"
    assert "Hidden text was left out." in without_hidden_words(diff).notices
    assert change_excerpt(diff, 0).text.endswith("\nHidden text was left out.")
    assert "settle" in diff.changes[0].old


def test_words_that_became_hidden_or_shown_or_were_added_stay_a_change(compared):
    shown, unshown = [para("It is not due.")], [para("It is ", hidden("not"), " due.")]
    assert "{~⟦not⟧~}" in marked(compared(shown, unshown))
    assert "{~not~}" in marked(compared(unshown, shown))
    assert "⟦not⟧" in marked(compared(["It is due."], unshown))


LONG = "Seller shall keep the goods insured until they are delivered."
OTHERS = ["Title passes when the price is paid in full.", "Ohio law governs this whole agreement."]
SECRET = hidden("Zanzibar ")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([para("Pay ", SECRET, "in 30 days.")], [para("Pay ", SECRET, "in 45 days.")]),
        ([para("1. ", SECRET, "Rent"), "Pay 30."], [para("1. ", SECRET, "Rent"), "Pay 45."]),
        ([para("1. ", SECRET, "Rent"), "Pay 30."], [para("2. ", SECRET, "Rent"), "Pay 30."]),
        ([table([para(SECRET), "30"])], [table([para(SECRET), "45"])]),
        ([table(["Rent", "30"], [para(SECRET), "60"])], [table(["Rent", "30"])]),
        ([para(SECRET, LONG), *OTHERS], [*OTHERS, para(SECRET, LONG)]),
        (
            [para(LONG, " It pays ", SECRET, "at once."), *OTHERS],
            [*OTHERS, f"{LONG} It pays at once."],
        ),
        ([para("Pay ", SECRET)], [para("Pay ", run("Zanzibar ", "<w:b/>" + VANISH))]),
        ([para("Pay.", unseen(footnote("Zanzibar")))], ["Pay."]),
        ([para("Pay.", unseen(text_box("Zanzibar")))], ["Pay."]),
        ([para("Pay.", footnote(para(SECRET, "30")))], [para("Pay.", footnote(para(SECRET, "4")))]),
        ([para("See ", link("https://Zanzibar.example", hidden("this")))], ["See "]),
        ([para("Pay ", SECRET, "now.")], [para("Pay ", deleted("soon "), "now.", inserted("!"))]),
    ],
)
def test_no_hidden_word_reaches_an_export(compared, old, new):
    text = exported(compared(old, new))
    assert "Zanzibar" not in text
    assert "Hidden text was left out." in text


def test_hidden_words_that_are_deleted_and_put_in_again_are_not_new(compared):
    versions = [para(SECRET, LONG), *OTHERS], [*OTHERS, para(SECRET, LONG)]
    assert "Zanzibar" not in exported(compared(*versions, ignoring=Ignoring(moves=True)))


def test_a_change_of_layout_shows_in_every_export_though_its_words_are_as_they_were(compared):
    spaced = '<w:spacing w:line="480" w:lineRule="auto"/>'
    diff = compared([*OTHERS, para(LONG, SECRET)], [*OTHERS, para(LONG, SECRET, properties=spaced)])
    shown = without_hidden_words(review_diff(diff, proofreading=None).diff)
    (change,) = shown.changes
    assert "spacing" in change.summary
    views = (
        html_page(shown),
        " ".join(PlainText(shown).stories(lay_out(shown))),
        table_csv(review_diff(diff, proofreading=None), {}).decode(),
        *change_excerpt(diff, 0),
    )
    assert all(change.summary in view and "Ohio" not in view for view in views)


PIECES = st.sampled_from(["Pay now. ", "Rent ", "1. ", "30 days", " ", "¶", "Xa ", "Xb. ", "Xc"])


@settings(max_examples=12)
@given(st.lists(st.tuples(PIECES, st.booleans()), min_size=1, max_size=12))
def test_wherever_hidden_words_stand_they_are_left_out(compared, pieces):
    def version(texts):
        paragraphs = [[]]
        for text in texts:
            if text == "¶":
                paragraphs.append([])
            else:
                paragraphs[-1].append(hidden(f" {text} ") if "X" in text else text)
        return [para(*each) for each in paragraphs]

    old, new = [text for text, _ in pieces], [text for text, stays in pieces if stays]
    text = exported(compared(version(old), version(new)))
    assert not any(secret in text for secret in ("Xa", "Xb", "Xc"))


FLOOR = abstract_list(1, list_level(0, "Floor 60k %1:"), list_level(1, "(%2)", "lowerLetter"))
CLAUSES = ["The rent is due on the first day of each month.", "The rooms shall be kept clean."]
ITEM = para("Pay in 30 days.", level=1)


def numbered(*texts, mark=VANISH):
    return [para(text, level=0, mark=mark) for text in texts]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([*numbered(*CLAUSES), ITEM], [*numbered(*CLAUSES), ITEM.replace("30", "45")]),
        (numbered(*CLAUSES), numbered(CLAUSES[1])),
        (numbered(*CLAUSES), numbered("A new duty comes first.", *CLAUSES)),
        (numbered(*CLAUSES), numbered(*reversed(CLAUSES))),
        (numbered(*CLAUSES), CLAUSES),
        (
            [table(row(cell(*numbered("Gone.", mark="")), properties="<w:hidden/>"), ["Kept."])],
            [table(["Kept."])],
        ),
    ],
)
def test_a_hidden_list_number_is_left_out(compared, old, new):
    diff = compared(old, new, FLOOR + list_instance(1, 1))
    assert "Floor 60k" in html_page(diff, changes_only=False)
    assert "60k" not in exported(diff)
    assert "Hidden text was left out." in without_hidden_words(diff).notices


def test_a_number_that_its_list_hides_is_left_out(compared):
    level = list_level(0, "Floor 60k %1:", more=f"<w:rPr>{VANISH}</w:rPr>")
    old, new = numbered(*CLAUSES, mark=""), numbered(CLAUSES[1], mark="")
    assert "60k" not in exported(compared(old, new, abstract_list(1, level) + list_instance(1, 1)))


def test_the_number_of_a_run_in_heading_is_no_secret(compared):
    old = numbered(*CLAUSES, mark=VANISH + "<w:specVanish/>")
    diff = compared(old, old[1:])
    assert without_hidden_words(diff) is diff


def test_a_number_that_one_version_shows_is_no_secret(compared):
    diff = compared(numbered(*CLAUSES, mark=""), numbered(*CLAUSES), FLOOR + list_instance(1, 1))
    assert without_hidden_words(diff) is diff
