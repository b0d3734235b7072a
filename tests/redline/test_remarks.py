from stetline.formats.docx.markup import W
from stetline.formats.reading import read_document
from stetline.redline.comments import Remark, with_remarks
from tests.docx_builder import bold, comment, inserted, para, text_box, tracked, write_docx
from tests.redline.opened import Opened, spelt


def remarked(tmp_path, blocks, words, replacement, **parts):
    document = read_document(write_docx(tmp_path / "a.docx", *blocks, **parts))
    paragraph = next(each for each in document.paragraphs if words in each.text)
    start = paragraph.text.index(words)
    extent = start, start + len(words)
    remark = Remark(paragraph, *extent, "A slip.", (*extent, replacement))
    return Opened(with_remarks(document, [remark], "Us"))


def test_a_fix_is_tracked_across_runs_under_its_comment(tmp_path):
    made = remarked(tmp_path, [para("Pay th", bold("e the"), " fee.")], "the the", "the")
    assert made.lines() == ["Pay [-th-][-e the-]{+the+} fee."]
    assert [(each.author, each.text) for each in made.read(True).comments] == [("Us", "A slip.")]


def test_earlier_changes_and_comments_stay(tmp_path):
    blocks = [para("Pay ", inserted("the feee now"), ".", comment("Theirs"))]
    made = remarked(tmp_path, blocks, "feee", "fee")
    assert made.lines() == ["Pay {+the [-feee-]+}{+fee+}{+ now+}."]
    assert [e.get(W + "author") for e in made.body.iter(W + "ins")] == ["Ann", "Us", "Ann"]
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
