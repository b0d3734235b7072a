import pytest

from stetline.document.model import PARAGRAPH_MARK
from stetline.formats.docx.edit.accept_reject import accept_or_reject
from stetline.formats.docx.edit.comments import NewComment
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import Attribution, tracked_file
from stetline.formats.docx.edit.revisions import Revision, write_revisions
from stetline.formats.docx.edit.undoing import undo_on_top
from stetline.formats.docx.markup import W
from stetline.formats.docx.package.opening import open_package
from stetline.formats.reading import read_document
from tests.docx_builder import (
    bold,
    comment,
    deleted,
    footnote,
    inserted,
    link,
    para,
    table,
    text_box,
    tracked,
    write_docx,
)
from tests.redline.opened import Opened, spelt

US, TAX = Attribution("Us", "2026-03-01T09:00:00Z"), Attribution("Tax", "")
P = PARAGRAPH_MARK


def remarked(tmp_path, blocks, words, replacement, **parts):
    document = read_document(write_docx(tmp_path / "a.docx", *blocks, **parts))
    paragraph = next(each for each in document.paragraphs if words in each.text)
    start = paragraph.text.index(words)
    output = EditedPackage(document.package)
    note = NewComment(paragraph, start, start + len(words), "A slip.", US)
    fix = Revision(paragraph, start, words, replacement, US)
    assert write_revisions(output, document, [fix], [note]) == []
    return Opened(tracked_file(output))


def decided(made, decides):
    output = EditedPackage(open_package(made.data).package)
    accept_or_reject(output, decides)
    return Opened(tracked_file(output))


def without_ours(made):
    return decided(made, lambda mark: False if mark.author == "Us" else None)


def test_a_fix_is_tracked_across_runs_under_its_comment(tmp_path):
    made = remarked(tmp_path, [para("Pay th", bold("e the"), " fee.")], "the the", "the")
    assert made.lines() == ["Pay [-th-][-e the-]{+the+} fee."]
    assert [(each.author, each.text) for each in made.read(True).comments] == [("Us", "A slip.")]


def test_earlier_changes_and_comments_stay(tmp_path):
    blocks = [para("Pay ", inserted("the feee now"), ".", comment("Theirs"))]
    made = remarked(tmp_path, blocks, "feee", "fee")
    assert made.lines() == ["Pay {+the +}{+[-feee-]+}{+fee+}{+ now+}."]
    assert [e.get(W + "author") for e in made.body.iter(W + "ins")] == ["Ann", "Ann", "Us", "Ann"]
    assert [each.text for each in made.read(True).comments] == ["A slip.", "Theirs"]


def test_a_header_takes_the_fix_and_the_first_paragraph_its_comment(tmp_path):
    made = remarked(tmp_path, ["Fees."], "Drafft", "Draft", header="Drafft")
    assert made.texts(True) == ["Fees.", "Draft"]
    assert [each.text for each in made.read(True).comments] == ["Header: A slip."]


def test_a_fix_in_a_text_box_is_made_in_its_fallback_too(tmp_path):
    made = remarked(tmp_path, [para(text_box("A drafft"))], "drafft", "draft")
    assert [spelt(box) for box in made.body.iter(W + "txbxContent")] == [
        "A [-drafft-]{+draft+}"
    ] * 2


def test_earlier_moves_that_overlap_keep_their_own_ends(tmp_path):
    starts = [f'<w:moveToRangeStart w:id="{key}" w:name="m{key}"/>' for key in (7, 8)]
    ends = [f'<w:moveToRangeEnd w:id="{key}"/>' for key in (7, 8)]
    moved = para(*starts, tracked("moveTo", bold("Tax")), *ends)
    made = remarked(tmp_path, [moved, "A feee"], "feee", "fee")
    ids = [e.get(W + "id") for e in made.body.iter(W + "moveToRangeStart", W + "moveToRangeEnd")]
    assert ids[:2] == ids[2:]


@pytest.mark.parametrize("mark", ["ins", "moveTo"])
def test_a_revision_across_their_mark_can_be_taken_off_again(tmp_path, mark):
    blocks = [para("Pay in ", tracked(mark, bold("sixty long")), " days.")]
    made = remarked(tmp_path, blocks, "long days", f"weeks.{P}Or\tless")
    assert made.texts(True) == ["Pay in sixty weeks.", "Or\tless."]
    assert made.read(True).paragraphs[1].spans[0].format.bold
    assert made.texts(False) == ["Pay in  days."]
    theirs = without_ours(made)
    assert (theirs.texts(True), theirs.texts(False)) == (
        ["Pay in sixty long days."],
        made.texts(False),
    )


def test_each_revision_has_its_own_author_and_is_decided_by_its_id(tmp_path):
    blocks = ["Fees are due.", "Tax too.", para(), table(["Net"]), para("End", footnote("Note"))]
    document = read_document(write_docx(tmp_path / "a.docx", *blocks))
    first, _, blank, cell, _, note = document.paragraphs
    revisions = [
        Revision(first, 0, "", "Al", US, "a"),
        Revision(first, 0, "", "l ", US, "a"),
        Revision(first, 0, "Fees", "fees", US, "a"),
        Revision(first, 12, f".{P}", " and ", TAX, "b"),
        Revision(blank, 0, "", "Filled", TAX, "c"),
        Revision(cell, 0, "Net", "Gross", US, "d"),
        Revision(note, 4, "", "d", US, "d"),
    ]
    output = EditedPackage(document.package)
    assert write_revisions(output, document, revisions) == []
    accept_or_reject(output, lambda mark: {"a": True, "c": False}.get(mark.id))
    made = Opened(tracked_file(output))
    assert made.lines()[:4] == [
        "All fees are due[-.-]{+ and +}[-¶-]",
        "Tax too.",
        "",
        "[-Net-]{+Gross+}",
    ]
    assert made.lines("footnotes")[-1].endswith("Note{+d+}")
    assert {each[1:] for each in made.read(True).revisions} == {US, TAX}


def test_revisions_that_cannot_be_made_are_returned(tmp_path):
    blocks = [para("See ", link("https://a/", "the terms"), footnote("Note"))]
    document = read_document(write_docx(tmp_path / "a.docx", *blocks))
    edits = [
        (0, "See", "Read"),
        (1, "ee", "o"),
        (4, "a", "b"),
        (7, "", P),
        (13, "\ufffc", ""),
        (14, P, ""),
    ]
    revisions = [Revision(document.paragraphs[0], *edit, US) for edit in edits]
    output = EditedPackage(document.package)
    assert write_revisions(output, document, revisions) == revisions[1:]
    assert Opened(tracked_file(output)).lines() == ["[-S-][-ee-]{+Read+} the terms†"]


def test_accepting_their_insertion_leaves_our_deletion_in_it_tracked(tmp_path):
    made = remarked(tmp_path, [para(inserted("a fair fee"), deleted("!"))], "fair ", "")
    left = decided(made, lambda mark: mark.author == "Ann" or None)
    assert left.lines() == ["a [-fair -]fee"]
    assert left.count("delText") == 1


def test_a_change_of_format_is_not_undone_on_top_and_is_returned(tmp_path):
    restyled = f"<w:r><w:rPr><w:b/>{tracked('rPrChange', '<w:rPr/>')}</w:rPr><w:t>Fee</w:t></w:r>"
    path = write_docx(tmp_path / "a.docx", para(restyled, deleted("s"), inserted("!", author="Bo")))
    output = EditedPackage(read_document(path).package)
    left = undo_on_top(output, lambda mark: mark.author == "Ann", US)
    assert [mark.tag for mark in left] == [W + "rPrChange"]
    assert Opened(tracked_file(output)).lines() == ["Fee[-s-]{+s+}{+!+}"]
