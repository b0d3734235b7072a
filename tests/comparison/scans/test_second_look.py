"""Knowing what a scan should say must never overrule what it shows."""

import json

import pytest

import stetline
from stetline.comparison.scans.disputes import disputes_with
from stetline.document.progress import UNWATCHED
from stetline.formats.reading import read_document
from stetline.formats.scans.verdicts import ScanVerdict, verdict_of
from stetline_app.cli.main import main
from tests.docx_builder import footnote, para, write_docx
from tests.scan_builder import LEFT, TOP, page, save, write

AGREED = (
    "The Buyer shall pay $38,500 within 30 days.",
    "The Seller is not liable under clause 4(b)(iii).",
    "The lessor may inspect the goods, and the books.",
    "Interest runs at 1.5% a month on what is late.",
)
ADDED = "The Buyer waives all claims."


def changes(tmp_path, draft, *pages):
    agreed = write_docx(tmp_path / "agreed.docx", *draft)
    return stetline.compare(agreed, save(tmp_path / "signed.tif", *pages)).changes


def wording(found):
    return [(each.old.strip(), each.new.strip()) for each in found]


def test_a_true_copy_has_no_changes(tmp_path):
    assert changes(tmp_path, AGREED, page(*AGREED)) == []


@pytest.mark.parametrize("dpi", [150, 200])
def test_the_smallest_edits_are_listed(tmp_path, dpi):
    signed = (
        "The Buyer shall pay $33,500 within 80 days.",
        "The Seller is liable under clause 4(b)(ii).",
        "The lessee may inspect the goods and the books.",
        "Interest runs at 15% a month on what is late.",
    )
    found = wording(changes(tmp_path, AGREED, page(*signed, dpi=dpi)))
    lost = ["38,500", "30", "not", "iii", "lessor", ",", "1.5"]
    assert len(found) == len(lost), found
    assert all(own in old for own, (old, _) in zip(lost, found, strict=True)), found


def test_a_lost_line_a_lost_page_and_an_added_sentence_are_listed(tmp_path):
    pages = page(AGREED[0], AGREED[2]), page(AGREED[3], ADDED)
    last = "Notices go to the address that each party gave."
    found = changes(tmp_path, (*AGREED, "It ends.", last), *pages, page(last))
    old, new = (" ".join(texts) for texts in zip(*wording(found), strict=True))
    assert AGREED[1] in old
    assert "It ends" in old
    assert ADDED[:-1] in new


def test_a_blotted_figure_is_never_passed(tmp_path):
    def blot(pencil, scale):
        x = write(pencil, scale, LEFT, TOP, AGREED[0].partition("30 ")[0], shade=255)
        pencil.ellipse([scale * edge for edge in (x, TOP - 8, x + 6, TOP)], 60)

    assert any("30" in each.old for each in changes(tmp_path, AGREED, page(*AGREED, draw=blot)))


def test_a_misread_note_mark_leaves_its_note_a_note(tmp_path):
    note = "The rate is reviewed by the parties in each year."

    def draw(pencil, scale):
        x = write(pencil, scale, LEFT, TOP, AGREED[0])
        write(pencil, scale, x + 1, TOP, "?")
        write(pencil, scale, LEFT, 125, f"1 {note}", 9)

    draft = para(AGREED[0], footnote(note)), AGREED[1]
    found = changes(tmp_path, draft, page("", AGREED[1], draw=draw))
    assert wording(found) == [("", "?")]


def test_the_other_jobs_read_a_scan(tmp_path, capsys):
    path = str(save(tmp_path / "signed.png", page("The Buyer shall pay pay thirty (40) pounds.")))
    for command in ("check", path), ("find", path, "Buyer shall"), ("paragraphs", path):
        main([*command, "--json"])
        assert "Buyer shall pay" in json.dumps(json.loads(capsys.readouterr().out))


SURE, SPLIT = [0.0] * 8, [0.0, 0.0] + [6.0] * 6
MOSTLY = [6.0 - each for each in SPLIT]


@pytest.mark.parametrize(
    ("expected", "read", "to_expected", "to_read", "makes_sense", "verdict"),
    [
        ("Key", "Kev", SPLIT, MOSTLY, False, "AS_EXPECTED"),
        ("Waiver;", "Waiver:", SPLIT, MOSTLY, True, "AS_EXPECTED"),
        ("(l)", "(1)", [2.0] * 8, SURE, True, "AS_EXPECTED"),
        ("[7]/[8]", "[7//[8]", [2.0] * 8, SURE, False, "AS_EXPECTED"),
        ("112", "1/2", [2.0] * 8, SURE, True, "DOUBTFUL"),
        ("1/2", "112", [2.0] * 8, SURE, True, "DOUBTFUL"),
        ("1st", "/st", [5.0] * 8, SURE, False, "AS_READ"),
        ("30", "80", MOSTLY, SPLIT, True, "AS_EXPECTED"),
        ("30", "80", SPLIT, MOSTLY, True, "DOUBTFUL"),
        ("30", "S0", SPLIT, MOSTLY, False, "DOUBTFUL"),
        ("", "1", SPLIT, MOSTLY, True, "DOUBTFUL"),
        ("5%", ".5%", SPLIT, MOSTLY, True, "DOUBTFUL"),
        ("405", "40 5", SPLIT, MOSTLY, True, "DOUBTFUL"),
        ("45", "-45", SPLIT, MOSTLY, True, "DOUBTFUL"),
        ("(i)", "(ii)", SPLIT, MOSTLY, True, "DOUBTFUL"),
        ("now", "not", SPLIT, MOSTLY, True, "DOUBTFUL"),
        ("Smith", "Smyth", [1.0] * 8, SURE, False, "DOUBTFUL"),
        ("e.g.", "e.g.,", [1.0] * 8, SURE, True, "DOUBTFUL"),
        ("anyone", "any one", [3.0] * 8, SURE, True, "DOUBTFUL"),
        ("$12,000", "$!.2000", [9.0] * 8, SURE, False, "DOUBTFUL"),
        ("30", "30", [3.0] * 8, [3.0] * 8, True, "DOUBTFUL"),
        ("30", "80", [9.0] * 8, SURE, True, "AS_READ"),
    ],
)
def test_what_somebody_may_have_written_takes_most_looks_to_set_aside(
    expected, read, to_expected, to_read, makes_sense, verdict
):
    assert verdict_of(expected, read, to_expected, to_read, makes_sense) is ScanVerdict[verdict]


@pytest.mark.parametrize("dpi", [150, 200])
def test_the_strokes_of_a_numeral_are_counted(tmp_path, dpi):
    edits = [("II", "III"), ("III", "II"), ("I", "II"), ("XII", "XIII"), ("VIII", "VIII")]
    things = "goods", "fees", "rates", "sites", "loans"
    draft, signed = (
        [f"The {x} are in Schedule {n} to this deed." for x, n in zip(things, side, strict=True)]
        for side in zip(*edits, strict=True)
    )
    found = wording(changes(tmp_path, draft, page(*signed, dpi=dpi)))
    assert [(old, new.rstrip("\ufffd")) for old, new in found] == edits[:4]


def test_a_raised_figure_that_the_draft_lacks_is_listed(tmp_path):
    def draw(pencil, scale):
        write(
            pencil, scale, write(pencil, scale, LEFT, TOP, "The yard is of 400 m"), TOP - 4, "2", 7
        )

    found = changes(tmp_path, ("The yard is of 400 ft", AGREED[1]), page("", AGREED[1], draw=draw))
    assert [new for _, new in wording(found)] == ["m2"]


@pytest.mark.parametrize(("printed", "count"), [("...).", 0), (").", 1)])
def test_an_ellipsis_that_opens_a_line_is_read(tmp_path, printed, count):
    draft = f"{AGREED[0]} …).", AGREED[1]
    assert len(changes(tmp_path, draft, page(AGREED[0], printed, AGREED[1]))) == count


def test_a_misread_number_after_a_hidden_paragraph_mark_is_looked_at_again(tmp_path):
    draft = para(AGREED[0], level=0, mark="<w:vanish/>"), para(AGREED[1], level=0)
    agreed = read_document(write_docx(tmp_path / "agreed.docx", *draft))
    scan = read_document(save(tmp_path / "signed.tif", page(f"1. {AGREED[0]}", f"Z. {AGREED[1]}")))
    found = disputes_with(scan, agreed, UNWATCHED)
    assert "2." in [each.expected for own in found.values() for each in own]
