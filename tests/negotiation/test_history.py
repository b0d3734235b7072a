import json
import random

import pytest

import stetline
from stetline.api import history as following
from stetline.export.history_wording import HistoryWording, clause_title
from stetline_app.cli.main import main
from tests.docx_builder import bold, deleted, inserted, para, table, write_docx

LAW = "The law of Ohio governs this agreement and its courts decide."
NOTICE = "Notices are given in writing at the addresses that stand above."
TITLE = "Title passes to the buyer when the price is paid in full."
DEEMED = "Goods are deemed accepted unless rejected within five days."


@pytest.fixture
def versions(tmp_path):
    def write(*drafts):
        blocks = ([each] if isinstance(each, str) else each for each in drafts)
        return [write_docx(tmp_path / f"v{n}.docx", *each) for n, each in enumerate(blocks, 1)]

    return write


@pytest.fixture
def follow(versions):
    return lambda *drafts: stetline.history(versions(*drafts))


def links(history):
    """For each change: its round, the round that it undoes, and the one whose wording is back."""
    rounds = {change.id: change.round for change in history.changes}
    assert len(rounds) == len(history.changes)
    return [(c.round, rounds.get(c.undoes), rounds.get(c.restores)) for c in history.changes]


def numbered(*texts):
    return [para(text, level=0) for text in texts]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["30", "60", "30", "60"], [(1, None, None), (2, 1, 1), (3, 2, 2)]),
        (["30", "60", "45", "30"], [(1, None, None), (2, None, None), (3, 1, 1)]),
        (["", "about", "", "about"], [(1, None, None), (2, 1, None), (3, 2, 2)]),
        (["30", "60", ""], [(1, None, None), (2, 1, None)]),
        (["", "about", "nearly"], [(1, None, None), (2, None, None)]),
        (["30", "60", "about 300"], [(1, None, None), (2, None, None)]),
        (["working", "", "full clear working"], [(1, None, None), (2, 1, 1)]),
    ],
)
def test_a_change_names_the_latest_that_it_reverses(follow, words, expected):
    drafts = (f"Buyer pays within {each} days of delivery.".replace("  ", " ") for each in words)
    assert links(follow(*drafts)) == expected


def test_the_opposite_edit_in_the_next_cell_undoes_nothing(follow):
    cells = [("Yes", "No"), ("No", "No"), ("No", "Yes")]
    history = follow(*([table(["Insured", *each]), LAW] for each in cells))
    assert links(history) == [(1, None, None), (2, None, None)]


def test_wording_comes_back_untracked_in_another_clause(follow):
    tracked_too = para(NOTICE, inserted(" Email counts.", author="Bo"), level=0)
    reworded = f"{LAW} In any event goods are deemed accepted unless rejected within ten days."
    history = follow(
        numbered(f"{TITLE} {DEEMED}", NOTICE, LAW),
        [para(TITLE, deleted(f" {DEEMED}"), level=0), *numbered(NOTICE, LAW)],
        [*numbered(TITLE), tracked_too, *numbered(reworded)],
    )
    assert [change.by for change in history.changes] == [("Ann",), ("Bo",), ("v3",)]
    (back,) = history.came_back
    assert HistoryWording(history).return_of(back) == (
        f"“{DEEMED}” is back in round 2 (v3, not tracked). It was taken out of 1 in round 1 (Ann)."
    )


def test_one_sentence_of_a_long_deletion_is_flagged_but_undoes_nothing(follow):
    history = follow([f"{TITLE} {DEEMED} {NOTICE}", LAW], [LAW], [f"{LAW} {DEEMED}"])
    assert links(history) == [(1, None, None), (2, None, 1)]
    assert history.came_back[0].restored == DEEMED.rstrip(".")


def test_a_header_that_names_whose_draft_it_is_raises_no_flag(tmp_path):
    sides = enumerate(("Buyer", "Seller", "Buyer"))
    paths = [write_docx(tmp_path / f"{n}.docx", LAW, header=f"{side} draft") for n, side in sides]
    assert links(stetline.history(paths)) == [(1, None, None), (2, 1, None)]


def test_a_stock_phrase_has_not_come_back(follow):
    def draft(*where):
        stock = " in accordance with the agreed terms."
        return [t[:-1] + stock if t in where else t for t in (TITLE, NOTICE, LAW)]

    assert follow(draft(TITLE, LAW), draft(LAW), draft(NOTICE, LAW)).came_back == ()


def test_a_clause_is_followed_through_renumbering_a_move_and_its_deletion(follow):
    edited = DEEMED.replace("five", "ten")
    history = follow(
        numbered(DEEMED, TITLE, NOTICE),
        numbered(LAW, edited, TITLE, NOTICE),
        numbered(TITLE, NOTICE, edited),
        numbered(LAW, TITLE, NOTICE, DEEMED),
    )
    law, deemed = history.clauses
    assert (law.numbers, deemed.numbers) == ((None, "1", None, "1"), ("1", "2", "3", "4"))
    assert clause_title(deemed) == "4 (was 1, then 2, then 3)"
    assert [(c.round, c.kind) for c in deemed.changes] == [
        (1, "replace"),
        (2, "move"),
        (3, "replace"),
    ]
    assert deemed.changes[2].undoes == deemed.changes[0].id


def test_a_move_and_formatting_are_undone(follow):
    first = [DEEMED, TITLE, NOTICE, LAW, "Signed as a deed."]
    second = [TITLE, NOTICE, LAW, DEEMED, para("Signed as a ", bold("deed"), ".")]
    assert links(follow(first, second, first))[2:] == [(2, 1, None)] * 2


def test_our_reply_and_its_return_read_as_rounds_of_their_own(follow):
    theirs = deleted("30", author="Them"), inserted("60", author="Them")
    ours = (
        theirs[0],
        inserted(deleted("60", author="Us"), author="Them"),
        inserted("30", author="Us"),
    )
    # Their untracked deletion is shown in our reply under a name that says so.
    shown = para("Pay ", deleted("all ", author="Not tracked"), "costs.")
    history = follow(
        ["Pay in 30 days.", "Pay all costs.", LAW],
        [para("Pay in ", *theirs, " days."), "Pay costs.", LAW],
        [para("Pay in ", *ours, " days."), shown, LAW],
        [para("Pay in ", *ours, " days."), shown, para(LAW, inserted(" Alone.", author="Them"))],
    )
    assert [(c.round, c.by, c.untracked) for c in history.changes] == [
        (1, ("Them",), False),
        (1, ("v2",), True),
        (2, ("Us",), False),
        (3, ("Them",), False),
    ]
    assert [each.untracked for each in history.rounds] == [1, 0, 0]


def test_a_version_may_be_plain_text(versions, tmp_path):
    first, second, last = versions(*(numbered(TITLE, f"Pay in {n} days.") for n in (30, 60, 30)))
    text = tmp_path / "v3.txt"
    text.write_text(f"1. {TITLE}\n\n2. Pay in 60 days.")
    history = stetline.history([first, second, text, last])
    assert (links(history), len(history.clauses)) == ([(1, None, None), (3, 1, 1)], 1)


@pytest.mark.parametrize("seed", range(3))
def test_each_switch_undoes_the_one_before_it(follow, seed):
    rng = random.Random(seed)
    sides = [rng.choice([(f"x{n} ", ""), ("", f"y{n} "), (f"x{n} ", f"y{n} ")]) for n in range(8)]
    states = [[rng.randrange(2) for _ in sides] for _ in range(5)]
    line = "Clause c{0} opens with a{0} and {1}then closes with d{0}.".format
    history = follow(*([line(n, sides[n][on]) for n, on in enumerate(each)] for each in states))
    latest = {}
    for change in history.changes:
        clause = change.sentence.split()[1]
        assert change.undoes == latest.get(clause)
        latest[clause] = change.id
    assert len(latest) > 4


def test_each_file_is_read_once_and_the_work_can_be_cancelled(versions, monkeypatch):
    paths, read, reader = versions(LAW, TITLE, LAW), [], following.read_source
    monkeypatch.setattr(following, "read_source", lambda p, *a: read.append(p) or reader(p, *a))
    stetline.history(paths)
    assert read == paths
    with pytest.raises(stetline.Cancelled):
        stetline.history(paths, cancel=lambda: len(read) > 4)
    with pytest.raises(ValueError, match="two or more"):
        stetline.history(paths[0])


def test_the_command(versions, capsys):
    paths = list(map(str, versions(*(numbered(f"Pay {n} now.") for n in ("$5", "$9", "$5")))))
    assert main(["history", *paths]) == 0
    assert "Round 1, v2: $5 → $9\n  Round 2, v3: $9 → $5 [Brings" in capsys.readouterr().out
    main(["history", *paths, "--json"])
    record = json.loads(capsys.readouterr().out)
    first, second = record["changes"]
    assert (first["undoes"], second["undoes"], second["round"]) == (None, first["id"], 2)
    assert record["clauses"][0]["changes"] == [first["id"], second["id"]]
    assert main(["history", paths[0], "absent.docx"]) == 2
    assert "absent.docx" in capsys.readouterr().err
