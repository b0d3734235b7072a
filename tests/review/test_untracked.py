import random
from dataclasses import replace

import pytest

from stetline.api.comparing import compare_files
from stetline.api.reviewing import review_diff
from stetline.comparison.options import Ignoring
from stetline.export.review_wording import tracked_by, untracked_line
from tests.docx_builder import (
    DATE,
    bold,
    deleted,
    field,
    footnote,
    inserted,
    para,
    row,
    run,
    table,
    tracked,
    val,
    write_docx,
)

INSURE = "Seller shall keep the goods insured with a {} insurer until they are delivered."
OTHERS = ["Title passes to the buyer when the price is paid in full.", "The law of Ohio governs."]
OTHERS += ["Notices are given in writing at the addresses that stand above."]
TRACKED_TOO = para("It ends ", deleted("soon"), inserted("late"), ".")


def slipped(review):
    return [review.diff.changes[index].summary for index in review.untracked]


def test_an_untracked_edit_is_told_from_a_tracked_one_beside_it(reviewed):
    review = reviewed(
        ["Seller shall deliver the goods in 30 days."],
        [para("Seller may deliver the goods in ", deleted("30"), inserted("45"), " days.")],
    )
    assert slipped(review) == ["shall → may"]
    assert untracked_line(review) == "1 change was not tracked"
    assert list(map(tracked_by, review.revisions)) == ["", "Ann, 5 Jan 2026"]


def test_a_clean_file_claims_nothing(reviewed):
    review = reviewed(["Pay now."], ["Pay later."])
    assert (slipped(review), untracked_line(review)) == ([], "")


def test_a_tracked_deletion_names_its_author(reviewed):
    review = reviewed(["Pay it all now."], [para("Pay it ", deleted("all ", author="Bo"), "now.")])
    assert tracked_by(review.revisions[0]) == "Bo, 5 Jan 2026"
    assert untracked_line(review) == "Every change was tracked"


def test_a_tracked_change_that_misstates_the_original_is_untracked(reviewed):
    new = para("Pay in ", deleted("60"), inserted("45"), " days.")
    assert slipped(reviewed(["Pay in 30 days."], [new])) == ["30 days → 45 days"]


@pytest.mark.parametrize(
    ("edit", "summary"),
    [
        (deleted("60") + inserted("30"), "30 → 60"),
        (deleted("about ") + run("30"), "Added: about"),
        (inserted("30"), "Deleted: 30"),
    ],
)
def test_an_untracked_edit_that_a_tracked_one_undoes_is_reported(reviewed, edit, summary):
    review = reviewed(["Pay in 30 days."], [para("Pay in ", edit, " days.")])
    assert review.diff.changes == ()
    assert [change.summary for change in review.concealed] == [summary]
    assert untracked_line(review) == "1 change was not tracked"


@pytest.mark.parametrize(
    ("left", "arrived", "expected"),
    [
        ("sound", "sound", []),
        ("sound", "cheap", ["sound → cheap"]),
        ("cheap", "cheap", ["sound → cheap"]),
        ("sound", "sound local", ["Added: local"]),
        ("sound local", "sound local", ["Added: local"]),
    ],
)
def test_a_word_slipped_into_a_tracked_move(reviewed, left, arrived, expected):
    source, target = (
        para(tracked(tag, run(INSURE.format(word))), mark=tracked(tag))
        for tag, word in (("moveFrom", left), ("moveTo", arrived))
    )
    review = reviewed([INSURE.format("sound"), *OTHERS, "End."], [source, *OTHERS, target, "End."])
    assert (slipped(review), review.concealed) == (expected, ())


def test_a_word_squeezed_out_of_sight_in_a_tracked_move(reviewed):
    lead, tail = INSURE.split("{}")
    source = para(tracked("moveFrom", run(INSURE.format("sound"))), mark=tracked("moveFrom"))
    words = run(lead) + run("sound", val("w", 1)) + run(tail)
    target = para(tracked("moveTo", words), mark=tracked("moveTo"))
    review = reviewed([INSURE.format("sound"), *OTHERS, "End."], [source, *OTHERS, target, "End."])
    assert slipped(review) == ["Character width 100% → 1%"]


def test_page_numbers_that_word_updated_raise_no_alarm(reviewed):
    old, new = (para("Fees\t", field("PAGEREF x", page)) for page in "23")
    review = reviewed([old, "It ends soon."], [new, TRACKED_TOO])
    assert untracked_line(review) == "Every change was tracked"


def test_a_tracked_edit_inside_a_tracked_move_is_tracked(reviewed):
    lead, tail = INSURE.split("{}")
    source = para(tracked("moveFrom", run(INSURE.format("sound"))), mark=tracked("moveFrom"))
    words = tracked("moveTo", run(lead) + deleted("sound")) + inserted("cheap")
    target = para(words, tracked("moveTo", run(tail)), mark=tracked("moveTo"))
    review = reviewed([INSURE.format("sound"), *OTHERS, "End."], [source, *OTHERS, target, "End."])
    assert (len(review.diff.changes), slipped(review)) == (2, [])


OURS = para("Pay in ", deleted("60", author="Us"), inserted("30", author="Us"), " days.")


@pytest.mark.parametrize("sent", [OURS, "Pay in 30 days."], ids=["redline", "clean copy"])
@pytest.mark.parametrize("returned", [OURS, "Pay in 30 days."], ids=["pending", "accepted"])
def test_our_own_tracked_changes_raise_no_alarm(reviewed, sent, returned):
    review = reviewed([sent, "It ends soon."], [returned, TRACKED_TOO])
    assert untracked_line(review) == "Every change was tracked"


def test_our_change_silently_rejected_is_untracked(reviewed):
    review = reviewed([OURS, "It ends soon."], ["Pay in 60 days.", TRACKED_TOO])
    assert slipped(review) == ["30 days → 60 days"]


def test_our_insertion_struck_out_by_them_is_theirs(reviewed):
    sent = para("Pay ", inserted("all ", author="Us"), "costs.")
    review = reviewed([sent], [para("Pay ", inserted(deleted("all "), author="Us"), "costs.")])
    assert (slipped(review), tracked_by(review.revisions[0])) == ([], "Ann, 5 Jan 2026")


def test_scrubbed_revisions_are_told_apart_by_their_words(reviewed):
    def scrubbed(block):
        return block.replace(f' w:date="{DATE}"', "").replace('"Us"', '"Ann"')

    review = reviewed([scrubbed(OURS), "It ends soon."], [scrubbed(OURS), scrubbed(TRACKED_TOO)])
    assert untracked_line(review) == "Every change was tracked"


def test_rows_notes_and_formatting(reviewed):
    restyled = run("Fees", "<w:b/>" + tracked("rPrChange", "<w:rPr/>"))
    added = row(para(inserted("Tax")), para(inserted("$1")), properties=tracked("ins"))
    old = [
        para("Fees are due", footnote("In cash."), " now."),
        table(["Fee", "$5"], ["Toll", "$2"]),
    ]
    new = [
        para(restyled, " are ", bold("due"), footnote("In gold."), " now."),
        table(["Fee", "$5"], ["Toll", "$3"], added),
    ]
    review = reviewed(old, new)
    assert [review.diff.changes[index].new for index in review.untracked] == ["due", "$3", "gold"]
    assert [bool(each) for each in review.revisions] == [True, False, False, True, False]


def test_what_is_ignored_is_not_called_untracked(reviewed):
    new = [para(bold("Pay"), " now."), TRACKED_TOO]
    review = reviewed(["Pay now.", "It ends soon."], new, ignoring=Ignoring(formatting=True))
    assert untracked_line(review) == "Every change was tracked"


def test_an_untracked_clause_counts_once_though_it_renumbers_others(reviewed):
    first, second, third = (para(text, level=0) for text in OTHERS)
    review = reviewed([first, third, "It ends soon."], [first, second, third, TRACKED_TOO])
    assert slipped(review) == ["Added: The law of Ohio governs."]


def test_the_original_may_be_plain_text(tmp_path):
    (tmp_path / "old.txt").write_text("Seller shall deliver.\n\nIt ends soon.")
    new = write_docx(tmp_path / "new.docx", "Seller may deliver.", TRACKED_TOO)
    review = review_diff(compare_files(tmp_path / "old.txt", new), proofreading=None)
    assert slipped(review) == ["shall → may"]


@pytest.mark.parametrize("seed", range(5))
def test_exactly_the_untracked_edits_are_flagged(reviewed, seed):
    rng, old, new, expected = random.Random(seed), ["It ends soon."], [TRACKED_TOO], []
    for n in range(12):
        lead, tail = f"Clause c{n} opens with a{n} and b{n} ", f"then closes with d{n} and e{n}."
        gone, come = rng.choice([(f"x{n} ", ""), ("", f"y{n} "), (f"x{n} ", f"y{n} "), ("", "")])
        track = rng.random() < 0.5
        old.append(lead + gone + tail)
        edit = (deleted(gone), inserted(come)) if track else (come,)
        new.append(para(lead, *edit, tail))
        expected += [(gone.strip(), come.strip())] * bool(gone + come and not track)
    review = reviewed(old, new)
    assert [(c.old, c.new) for c in review.diff.changes if c.untracked] == expected


def test_a_file_with_only_our_marks_was_edited_untracked(reviewed):
    review = reviewed(["Pay in 30 days.", "It ends soon."], [OURS, "It ends late."])
    assert (slipped(review), review.concealed) == (["soon → late"], ())


def test_our_pending_deletion_raises_no_alarm_against_a_clean_copy(reviewed):
    ours = para("Pay ", deleted("all ", author="Us"), "costs.")
    review = reviewed(["Pay costs.", "It ends soon."], [ours, TRACKED_TOO])
    assert untracked_line(review) == "Every change was tracked"


def test_a_retyped_paragraph_is_of_this_round(reviewed):
    new = para(deleted("Pay all the costs now."), inserted("Pay the costs now."))
    review = reviewed(["Pay all the costs now."], [new])
    assert untracked_line(review) == "Every change was tracked"


def test_two_rounds_with_one_author_and_time_are_told_apart(reviewed):
    first = para("Pay in ", deleted("60"), inserted("30"), " days.")
    review = reviewed([first, "It ends soon."], [first, TRACKED_TOO])
    assert (slipped(review), tracked_by(review.revisions[0])) == ([], "Ann, 5 Jan 2026")


def later_round(answered):
    """Four edits that are clean text by now, and this many that a tracked change answers."""
    line = "Fee f{0} is due in {1} days of invoice i{0}.".format
    old, new = [line(n, 30) for n in range(6)], [line(n, 60) for n in range(6)]
    for n in range(answered):
        new[n] = para(
            f"Fee f{n} is due in ", deleted("60"), inserted("45"), line(n, "|").split("|")[1]
        )
    return [*old, "It ends soon."], [*new, TRACKED_TOO]


def test_a_file_made_from_a_later_version_is_not_called_untracked(reviewed):
    review = reviewed(*later_round(answered=2))
    assert (review.untracked, review.unmarked) == ([], (0, 1, 2, 3, 4, 5))
    assert untracked_line(review).startswith("Marked up from a later version")
    as_a_round = review_diff(replace(review.diff, old_was_sent=True), proofreading=None)
    assert (len(as_a_round.untracked), as_a_round.unmarked) == (6, ())


@pytest.mark.parametrize("answered", [0, 1])
def test_many_untracked_edits_do_not_make_a_later_version(reviewed, answered):
    assert untracked_line(reviewed(*later_round(answered))) == "6 changes were not tracked"


def test_where_most_changes_are_untracked_the_original_is_doubted(reviewed):
    old, new = ([f"Fee f{n} is due in {days} days." for n in range(8)] for days in (30, 60))
    review = reviewed([*old, "It ends soon."], [*new, TRACKED_TOO])
    assert untracked_line(review) == "8 changes were not tracked, if this original is what you sent"


def test_pending_marks_may_come_back_with_another_time_of_the_same_day(reviewed):
    first, second = (para(inserted(text), mark=tracked("ins")) for text in OTHERS[:2])
    sent = [first, second.replace("T09:00", "T09:05"), "It ends soon."]
    review = reviewed(
        sent, [first, second, para("It ends ", inserted("too ", author="Us"), "soon.")]
    )
    assert untracked_line(review) == "Every change was tracked"
