import pytest

from stetline.export.json_export import review_record
from stetline.negotiation.points import points_of
from tests.docx_builder import bold, deleted, footnote, hidden, inserted, para, table

DUTIES = [
    "The Supplier delivers the goods to the north yard.",
    "Risk stays with the Supplier until they are unloaded.",
    "The Supplier's drivers keep to the marked roads.",
    "Other Suppliers on the site have the right of way.",
    "NO WARRANTY BINDS THE SUPPLIER BEYOND THESE TERMS.",
]
RENAMED = [t.replace("Supplier", "Provider").replace("SUPPLIER", "PROVIDER") for t in DUTIES]


@pytest.fixture
def listed(reviewed):
    """Each point's title, and how many changes it holds."""

    def listing(old, new):
        review = reviewed(old, new)
        points = points_of(review)
        held = sorted(change for point in points for change in point.changes)
        assert held == list(range(len(review.diff.changes)))
        return [(point.title, len(point.changes)) for point in points]

    return listing


def test_a_renaming_is_one_point_in_every_form(listed):
    assert listed(DUTIES, RENAMED) == [("Supplier → Provider, 5 places", 5)]


def test_a_longer_name_is_a_renaming_too(listed):
    new = [text.replace("Supplier", "Main Supplier") for text in DUTIES[:3]]
    assert listed(DUTIES[:3], new) == [("Supplier → Main Supplier, 3 places", 3)]


def test_another_edit_in_a_renamed_sentence_stands_apart(listed):
    new = [RENAMED[0].replace("north", "south"), *RENAMED[1:]]
    assert listed(DUTIES, new) == [("Supplier → Provider, 5 places", 5), ("north → south", 1)]


def test_an_untracked_place_is_not_in_the_tracked_renaming(reviewed):
    def tracked(text):
        before, _, after = text.partition("Supplier")
        return para(before, deleted("Supplier"), inserted("Provider"), after)

    points = points_of(reviewed(DUTIES[:3], [*map(tracked, DUTIES[:2]), RENAMED[2]]))
    assert [(len(point.changes), point.untracked) for point in points] == [(2, False), (1, True)]


def test_the_same_period_in_a_few_clauses_is_decided_in_each(listed):
    old = [f"The {what} is due within 30 days of the order." for what in ("fee", "plan", "report")]
    assert listed(old, [text.replace("30", "60") for text in old]) == [("30 days → 60 days", 1)] * 3


def test_a_sentence_is_one_point_led_by_its_weightiest_edit(reviewed):
    old = "The buyer pays the written invoice within 30 days of its arrival. Cash is welcome here."
    new = "The buyer pays the final invoice within 60 days of its dispatch. Cash is refused here."
    first, second = points_of(reviewed([old], [new]))
    assert first.title == "30 days → 60 days; arrival → dispatch; written → final"
    assert (first.tag, first.changes, second.changes) == ("time", (0, 1, 2), (3,))


def test_brackets_that_go_throughout_are_one_point(listed):
    old = ["The fee is [five] dollars in all.", "Notice goes to [the office of the owner] by post."]
    new = [text.replace("[", "").replace("]", "") for text in old]
    ((title, count),) = listed(old, new)
    assert title == f"Square brackets taken out, {count} places"


def test_a_deleted_footnote_is_listed_once(listed):
    old = [para(DUTIES[0], footnote("Ask the owner which yard.")), DUTIES[1]]
    assert listed(old, DUTIES[:2]) == [("Footnote 1 deleted: Ask the owner which yard.", 2)]


def test_an_edit_inside_a_move_is_a_point_of_its_own(listed):
    moved = "The owner pays for all damage to the gates and fences within 30 days of a claim."
    points = listed([moved, *DUTIES], [*DUTIES, moved.replace("30", "90")])
    assert [title.partition(":")[0] for title, _ in points] == ["Moved", "30 days → 90 days"]


def test_cosmetic_changes_come_last_and_never_hold_hidden_words(reviewed):
    new = [
        para("The ", bold("Supplier"), DUTIES[0][12:]),
        para(),
        para("Risk ", hidden("stays"), DUTIES[1][10:]),
    ]
    points = points_of(reviewed(DUTIES[:2], new))
    assert [(each.tag, len(each.changes)) for each in points] == [
        ("visibility", 1),
        ("cosmetic", 2),
    ]


def test_a_new_item_takes_the_lists_punctuation_with_it(listed):
    old = ["The owner supplies:", "(a) water for the works; and", "(b) power for the crane."]
    new = [old[0], "(a) water for the works;", "(b) power for the crane; and", "(c) a night guard."]
    assert [title for title, _ in listed(old, new)] == ["Clause added: a night guard."]
    new[2] = new[2].replace("and", "or")
    assert any("or" in title.partition("→")[2] for title, _ in listed(old, new))


def test_a_new_table_is_one_point_but_each_row_of_an_old_one_is_its_own(listed):
    rows = [["Crane", "$90"], ["Truck", "$40"], ["Ladder", "$5"]]
    assert len(listed(DUTIES[:2], [DUTIES[0], table(*rows), DUTIES[1]])) == 1
    assert len(listed([table(rows[0]), DUTIES[0]], [table(*rows), DUTIES[0]])) == 2


def test_json_names_points_and_their_changes_by_ids_that_stay(reviewed):
    first, again = (review_record(reviewed(DUTIES, RENAMED)) for _ in range(2))
    assert first["points"] == again["points"]
    assert first["points"][0]["changes"] == [change["id"] for change in first["changes"]]
