"""Our wording, comments and names, given as a script gives them."""

import json

import pytest

import stetline
from stetline.api.comparing import compare_files
from stetline.formats.docx.markup import W
from stetline.negotiation.answers import Answer, Decision
from stetline_app.cli.main import main
from tests.docx_builder import (
    DATE,
    bold,
    commented,
    deleted,
    field,
    footnote,
    inserted,
    para,
    table,
    text_box,
    write_docx,
)
from tests.negotiation.reply.replies import ACCEPT, REJECT, replied
from tests.redline.opened import Opened

LAW = "This agreement is the entire written agreement of the parties on its subject."
REST = [
    "Fees are due in advance each month.",
    "Notices go by post or by hand.",
    "Either may end it.",
]


def counter(wording):
    return Answer(Decision.COUNTER, wording=wording)


@pytest.fixture
def pair(tmp_path):
    tracked = para("Pay in ", deleted("30"), inserted("45"), " days.")
    return (
        write_docx(
            tmp_path / "old.docx", "Pay in 30 days.", "It shall insure.", "It is the Buyer’s."
        ),
        write_docx(
            tmp_path / "new.docx",
            tracked,
            "It may insure.",
            para(commented("Why?", "It is the Buyer’s.")),
        ),
    )


def signed(made, tag):
    return [(mark.get(W + "author"), mark.get(W + "date")) for mark in made.body.iter(W + tag)]


@pytest.mark.parametrize(
    "place",
    [table, lambda cells: para("A", footnote(*cells)), lambda cells: para("A", text_box(*cells))],
)
def test_our_wording_takes_the_format_of_theirs_anywhere(compared, place):
    old, new = ([place([para("Pay in ", bold(days), " days.")])] for days in ("30", "45"))
    made = Opened(replied(compared(old, new), {0: counter("40")}))
    paragraph = made.read(True).paragraphs[-1]
    assert (made.made.verdict, paragraph.text) == ("Verified", "Pay in 40 days.")
    assert paragraph.spans_within(7, 9)[0].format.bold


def test_a_countered_deletion_comes_back_reworded(compared):
    diff = compared([REST[0], "No set-off applies.", REST[1]], REST[:2])
    made = Opened(replied(diff, {0: counter("No deduction applies.")}))
    assert made.lines()[1:3] == [
        "[-No set-off applies.-][-¶-]",
        "{+No +}{+deduction+}{+ applies.+}{+¶+}",
    ]


@pytest.mark.parametrize(("move", "at"), [(Answer(), 2), (ACCEPT, 2), (REJECT, 0)])
def test_an_edit_in_moved_text_is_countered_wherever_that_stands(compared, move, at):
    diff = compared([LAW, *REST], [*REST[:2], LAW.replace("written", "oral"), REST[2]])
    made = Opened(replied(diff, {0: move, 1: counter("signed")}))
    assert made.texts(True)[at] == LAW.replace("written", "signed")
    assert made.texts(False)[2 if move == ACCEPT else 0] == LAW
    assert all(date for _, date in signed(made, "moveToRangeStart"))


def test_rejected_bold_is_typed_again_so_that_their_mark_stays(compared):
    made = Opened(
        replied(compared(["Pay it now."], [para("Pay ", bold("it"), " now.")]), {0: REJECT})
    )
    assert (made.made.verdict, made.lines()) == ("Verified", ["Pay [-it-]{+it+} now."])
    assert made.count("rPrChange") == 1


def test_an_accepted_space_stays_before_a_field_that_is_open(compared):
    diff = compared(
        [para("See Section\xa0", field("REF a", "14"), " now.")], ["See Section 14 now."]
    )
    [space] = (at for at, change in enumerate(diff.changes) if change.kind == "replace")
    assert Opened(replied(diff, {space: ACCEPT})).texts(False) == ["See Section 14 now."]


def test_plain_text_is_answered_too(tmp_path):
    (old := tmp_path / "old.txt").write_text("1. Pay in 30 days.")
    diff = compare_files(old, write_docx(tmp_path / "new.docx", para("Pay in 45 days.", level=0)))
    made = Opened(replied(diff, {0: counter("40")}))
    assert (made.made.faults, made.texts(True)) == ((), ["1.\tPay in 40 days."])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_whole_position_is_written_from_a_file(pair, tmp_path, encoding):
    comparison, file, out = stetline.compare(*pair), tmp_path / "d.json", tmp_path / "out.docx"
    [thread] = compare_files(*pair).new.document.threads
    record = {
        "decisions": [
            {
                "point": comparison.points[1].id,
                "decision": "reject",
                "comment": "No.",
                "note": "Bluff",
            }
        ],
        "edits": [{"text": "is the Buyer's", "wording": "is not the Buyer’s"}],
        "comments": [{"text": "days", "comment": "Working?"}],
        "threads": [{"thread": thread, "answer": "Risk.", "resolved": True}],
    }
    file.write_text(json.dumps(record, ensure_ascii=False), encoding=encoding)
    words = [*pair, "--decisions", file, "--counter-draft", out, "--author", "Us"]
    assert main(["compare", *map(str, words), "--issues", str(tmp_path / "issues.xlsx")]) == 0
    made = Opened(out.read_bytes())
    assert made.texts(True) == ["Pay in 45 days.", "It shall insure.", "It is not the Buyer’s."]
    assert signed(made, "del")[:2] == [("Ann", DATE), ("Untracked change", None)]
    threads = made.read(True).threads.values()
    assert [[each.text for each in own] for own in threads] == [
        ["Working?"],
        ["No."],
        ["Why?", "Risk."],
    ]
    assert [own[0].is_resolved for own in threads] == [False, False, True]
    assert not any(b"Bluff" in blob for blob in made.files.values())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"decisions": [', "not JSON"),
        ('{"decision": []}', "unknown key"),
        ('{"decisions": [{"change": "x", "decision": "accept"}]}', "no change with the id"),
        ('{"decisions": [{"change": "ID", "decision": "agree"}]}', "is no decision"),
        ('{"decisions": [{"change": "ID", "decision": "counter"}]}', "needs “wording”"),
        (
            '{"decisions": [{"change": "ID", "note": ""}, {"change": "ID", "note": ""}]}',
            "second time",
        ),
        ('{"edits": [{"text": "It", "wording": "He"}]}', "2 occurrences"),
        (
            '{"decisions": [{"change": "ID", "decision": "reject"}],'
            ' "edits": [{"text": "45", "wording": "9"}]}',
            "wording that you reject",
        ),
    ],
)
def test_bad_decisions_are_refused_with_nothing_saved(pair, tmp_path, text, cause):
    comparison, file = stetline.compare(*pair), tmp_path / "d.json"
    file.write_text(text.replace("ID", comparison.changes[0].id))
    with pytest.raises(stetline.FileError, match=cause):
        comparison.reply(tmp_path / "out.docx", file)
    assert not (tmp_path / "out.docx").exists()


def test_what_the_answers_break_is_told_or_fixed(tmp_path):
    old, new = (
        write_docx(tmp_path / f"{n}.docx", f"Pay in {w} ({n}) days.")
        for w, n in (("ten", 10), ("six", 6))
    )
    comparison, out = stetline.compare(old, new), tmp_path / "out.docx"
    edits = {"edits": [{"text": "six", "wording": "nine"}]}
    assert comparison.reply(out, edits)[-1].startswith("Broken by your answers")
    assert comparison.reply(out, edits | {"apply_fixes": True})[-1].startswith("Fixed")
    assert Opened(out.read_bytes()).texts(True) == ["Pay in nine (9) days."]


def test_a_redline_can_keep_their_authors(pair, tmp_path):
    stetline.compare(*pair).save(out := tmp_path / "out.docx", author="Us", keep_authors=True)
    assert signed(Opened(out.read_bytes()), "ins") == [("Ann", DATE), ("Untracked change", None)]


def test_the_count_of_comments_includes_ours(pair):
    made = replied(compare_files(*pair), {0: Answer(Decision.REJECT, comment="No.")})
    assert "It holds 2 comments, which whoever gets it can read." in made.notices
