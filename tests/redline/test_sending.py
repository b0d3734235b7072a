"""What goes to the other side: the options, the self-check, and all that is carried over."""

import pytest

from stetline.api.comparing import compare_files
from stetline.comparison.options import Ignoring
from stetline.formats.docx.package import saving
from stetline.formats.reading import read_document
from stetline.redline import making
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from stetline.redline.plain import plainly_set
from tests.docx_builder import (
    MAIN,
    bold,
    comment,
    docx_parts,
    footnote,
    hidden,
    para,
    relationship,
    run,
    val,
    write_docx,
    zipped,
)
from tests.redline.opened import Opened

MOVED = "This agreement is the entire agreement of the parties."


def redline_of(old, new, **options):
    made = make_redline(compare_files(old, new), RedlineOptions(**options))
    assert made.sound
    return Opened(made)


@pytest.mark.parametrize(
    ("option", "old", "new", "verdict"),
    [
        ("case", "The BUYER pays the Fee", "The Buyer pays the fee", "case (2)"),
        ("white_space", "Pay  the\tfee ", "Pay the fee", "white space (3)"),
        ("formatting", para("Pay ", bold("now")), "Pay now", "formatting (1)"),
        ("notes", para("Pay", footnote("Net."), " now"), "Pay now", "notes (1)"),
        ("notes", para("Pay", footnote("Net.")), para("Pay", footnote("Gross.")), "notes (1)"),
    ],
)
def test_ignored_differences_are_counted_and_not_marked(redline, option, old, new, verdict):
    made = redline(
        [old, "Due in 30 days."], [new, "Due in 45 days."], ignoring=Ignoring(**{option: True})
    )
    assert made.made.verdict == f"Verified, ignoring {verdict}"
    assert (made.count("ins"), made.count("del"), made.count("rPrChange")) == (1, 1, 0)


def test_ignoring_white_space_does_not_join_words(redline):
    made = redline(["It is not able."], ["It is notable."], ignoring=Ignoring(white_space=True))
    assert made.lines() == ["It is [-not able-]{+notable+}."]


def test_ignoring_formatting_still_tracks_hiding(redline):
    new = [para("It is ", hidden("not"), " due.")]
    made = redline(["It is not due."], new, ignoring=Ignoring(formatting=True))
    assert made.count("rPrChange") == 1
    assert made.made.notices == ("It holds hidden text, which whoever gets it can read.",)


def test_ignoring_headers(redline):
    parts = {"header": "Draft 1"}, {"header": "Draft 2"}
    made = redline(["Fees."], ["Fees."], *parts, ignoring=Ignoring(headers_and_footers=True))
    assert (made.made.verdict, made.count("ins")) == (
        "Verified, ignoring headers and footers (1)",
        0,
    )


def test_ignoring_moves_deletes_and_inserts(redline):
    rest = [
        "Fees are due.",
        "Tax is extra, at the rate in force on the day of each invoice.",
        "End.",
    ]
    made = redline([MOVED, *rest], [*rest[:2], MOVED, rest[2]], ignoring=Ignoring(moves=True))
    assert made.lines()[0] == f"[-{MOVED}-][-¶-]"


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ((b">45<", b">46<"), "Accepting every change does not give new.docx"),
        ((b">30<", b">31<"), "Rejecting every change does not give old.docx"),
        ((b"<w:b/>", b"<w:i/>"), "a difference in the formatting"),
    ],
)
def test_a_damaged_redline_fails_its_check_and_says_where(compared, monkeypatch, damage, words):
    write = making._write

    def damaged(*arguments):
        data, marks = write(*arguments)
        files = Opened(data).files
        return zipped(files | {MAIN: files[MAIN].replace(*damage)}), marks

    monkeypatch.setattr(making, "_write", damaged)
    versions = ([para(bold("Fees"), f" are due in {days} days.", level=0)] for days in (30, 45))
    made = make_redline(compared(*versions), RedlineOptions())
    assert not made.sound
    assert words in made.verdict
    assert "at 1 “Fees are due in" in made.verdict


def test_an_imported_passage_cannot_be_tracked_and_so_is_not_verified(tmp_path):
    for name in ("old", "new"):
        links = relationship("rId9", "aFChunk", "part.html")
        parts = docx_parts("Fees.", '<w:altChunk r:id="rId9"/>', "End.", links=links)
        (tmp_path / f"{name}.docx").write_bytes(zipped(parts | {"word/part.html": name}))
    diff = compare_files(tmp_path / "old.docx", tmp_path / "new.docx")
    assert not make_redline(diff, RedlineOptions()).sound


def test_other_parts_and_unchanged_paragraphs_keep_their_bytes(tmp_path):
    odd = (
        '<w:p x:note="1"><w:proofErr w:type="spellStart"/><x:thing/><w:r><w:t>Tax</w:t></w:r></w:p>'
    )
    parts = docx_parts(odd, "Due in 45 days.", header="Draft") | {"extra/data.bin": b"\0\1"}
    (tmp_path / "new.docx").write_bytes(zipped(parts))
    old = write_docx(tmp_path / "old.docx", "Tax", "Due in 30 days.", header="Draft")
    files = redline_of(old, tmp_path / "new.docx", remove_properties=False).files
    assert odd.encode() in files[MAIN]
    assert files["extra/data.bin"] == b"\0\1"
    for name in ("word/styles.xml", "word/numbering.xml", "word/header0.xml"):
        assert files[name] == parts[name].encode()


def test_comments_survive_unless_they_are_removed(redline):
    versions = [para("Pay now.", comment("Ours"))], [para("Pay soon.", comment("Concede this"))]
    made = redline(*versions)
    assert [each.text for each in made.read(True).comments] == ["Concede this"]
    assert made.made.notices == ("It holds 1 comment, which whoever gets it can read.",)
    cleaned = redline(*versions, remove_comments=True)
    assert not any(b"omment" in blob or b"Concede" in blob for blob in cleaned.files.values())


def test_changed_comments_are_listed_apart(compared):
    old = [para("Fees.", comment("Is this net of tax?")), para("Term.", comment("Too long"))]
    new = [para("Fees.", comment("Is this net of all tax?")), "Term."]
    diff = compared(old, new)
    assert diff.changes == ()
    assert [each.summary for each in diff.comments] == [
        "Comment by Ann changed: Is this net of tax? → Is this net of all tax?",
        "Comment by Ann removed: Too long",
    ]


def test_properties_can_be_removed(tmp_path):
    variables = '<w:docVars><w:docVar w:name="matter" w:val="Falcon"/></w:docVars>'
    links = relationship("rId9", "customXml", "../customXml/item1.xml")
    parts = docx_parts("Pay soon.", settings=variables, links=links)
    core = relationship("rId2", "core-properties", "docProps/core.xml")
    parts["_rels/.rels"] = parts["_rels/.rels"].replace("</R", core + "</R")
    parts |= dict.fromkeys(("docProps/core.xml", "customXml/item1.xml"), "<a>Falcon</a>")
    (tmp_path / "new.docx").write_bytes(zipped(parts))
    paths = write_docx(tmp_path / "old.docx", "Pay now."), tmp_path / "new.docx"
    for remove, left in ((False, 3), (True, 0)):
        files = redline_of(*paths, remove_properties=remove).files
        assert sum(b"Falcon" in blob for blob in files.values()) == left


def test_text_gives_a_plain_word_file(tmp_path):
    for name, days in (("old", 30), ("new", 45)):
        (tmp_path / f"{name}.txt").write_text(f"1.\tFees <net> & tax\nDue in {days} days.\n")
    made = redline_of(tmp_path / "old.txt", tmp_path / "new.txt")
    assert made.lines() == ["1.\tFees <net> & tax", "Due in [-30-]{+45+} days."]


def test_word_against_text_gives_a_plain_word_file(tmp_path):
    old = write_docx(tmp_path / "old.docx", para("Due in 30 days.", level=0))
    (tmp_path / "new.txt").write_text("1. Due in 45 days.\n")
    assert redline_of(old, tmp_path / "new.txt").lines() == ["1.\tDue in [-30-]{+45+} days."]


def test_a_comparison_can_be_written_twice(compared):
    diff = compared([para("Pay now.", footnote("Net."))], ["Pay soon."])
    first, second = (Opened(make_redline(diff, RedlineOptions())) for _ in range(2))
    assert first.lines() == second.lines() == ["Pay [-now.†-]{+soon.+}"]


def test_a_plain_word_file_keeps_the_formatting_that_changes_the_sense(tmp_path):
    looks = val("vertAlign", "superscript"), val("color", "FFFFFF"), "<w:strike/>", "<w:b/>"
    path = write_docx(tmp_path / "a.docx", para(*(run("2", each) for each in looks)))
    plain = Opened(saving.zipped(plainly_set(read_document(path))))
    raised, white, struck, heavy = (s.format for s in plain.read(True).paragraphs[0].spans)
    assert (raised.position, struck.strike, heavy.bold) == ("superscript", True, False)
    assert (white.colour, white.highlight) == ("FFFFFF", "595959")
