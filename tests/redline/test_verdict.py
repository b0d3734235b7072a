"""A redline is called verified only if accepting and rejecting restore everything."""

import pytest

from stetline.api.comparing import compare_files
from stetline.comparison.options import NOTHING, Ignoring
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.docx_builder import (
    MAIN,
    STYLES,
    cell,
    docx_parts,
    field,
    footnote,
    para,
    picture,
    row,
    run,
    section_break,
    style,
    table,
    text_box,
    val,
    zipped,
)
from tests.negotiation.reply.replies import rejecting

FORMATTING = Ignoring(formatting=True)
SPACED = '<w:spacing w:line="360"/>'
TERM = "<m:oMath><m:r><w:rPr>{}</w:rPr><m:t>x</m:t></m:r></m:oMath>"


def framed(drawing, width=900000, more=""):
    return para(drawing.replace("<wp:inline>", f'<wp:inline><wp:extent cx="{width}"/>{more}'))


def referring(name):
    def clause(key, text):
        start = f'<w:bookmarkStart w:id="{key}" w:name="_Ref{key}"/>'
        return para(start, text, f'<w:bookmarkEnd w:id="{key}"/>')

    return clause(1, "Fees") + clause(2, "Tax") + para("See ", field(f"REF {name} \\p", "above"))


def qualified(properties):
    return para("It is ", run("not ", properties), "liable.")


WEIGHTY = {
    "picture": (framed(picture("seal")), framed(picture("seal"), 9000)),
    "box": (framed(text_box("Draft")), framed(text_box("Draft"), 9000)),
    "equation": (para(TERM.format("")), para(TERM.format("<w:strike/>"))),
    "squeezed": (qualified(""), qualified(val("w", 1))),
    "hidden": (qualified(""), qualified("<w:vanish/>")),
    "cell": (
        table(["Fee", "$5"]),
        table(["Fee", cell("$5", properties='<w:shd w:fill="000000"/>')]),
    ),
    "row": (table(["Fee"], ["Tax"]), table(["Fee"], row("Tax", properties="<w:hidden/>"))),
    "frame": (para("Fees"), para("Fees", properties='<w:framePr w:x="-9000"/>')),
    "date": (para("On 1 May"), para("On ", field("DATE", "1 May"))),
    "reference": (referring("_Ref1"), referring("_Ref2")),
    "page": (section_break("", "Fees"), section_break('<w:pgSz w:w="100"/>', "Fees")),
}


def left_of(tmp_path, made, ignoring=NOTHING):
    """What a reply, once accepted, still changes in the original."""
    (tmp_path / "ours.docx").write_bytes(made.data)
    diff = compare_files(tmp_path / "old.docx", tmp_path / "ours.docx", ignoring=ignoring)
    return [change.summary for change in diff.changes]


@pytest.mark.parametrize("ignoring", [NOTHING, FORMATTING], ids=["all", "ignoring"])
@pytest.mark.parametrize("name", WEIGHTY)
def test_what_can_hide_words_is_tracked_and_can_be_rejected(tmp_path, compared, name, ignoring):
    old, new = WEIGHTY[name]
    diff = compared([old, "Due in 30 days."], [new, "Due in 45 days."], ignoring=ignoring)
    made = make_redline(diff, RedlineOptions())
    assert (made.faults, made.untrackable) == ((), ())
    reply = rejecting(diff, range(len(diff.changes) - 1), RedlineOptions())
    assert (reply.faults, reply.untrackable, reply.standing) == ((), (), "")
    assert left_of(tmp_path, reply) == ["30 → 45"]


def test_an_object_that_changed_is_deleted_and_inserted(redline):
    described = framed(picture("seal"), more='<wp:docPr id="1" descr="Our seal"/>')
    for new in (WEIGHTY["picture"][1], described):
        made = redline([framed(picture("seal"))], [new])
        assert (made.made.verdict, made.lines()) == ("Verified", ["[-▣-]{+▣+}"])
    assert redline([framed(picture("seal"))], [framed(picture("seal"), 900010)]).lines() == ["▣"]


@pytest.mark.parametrize(
    ("rejected", "left"), [("format", "30 → 45"), ("replace", "Text box changed")]
)
def test_a_box_and_its_words_are_rejected_apart(tmp_path, compared, rejected, left):
    diff = compared([framed(text_box("In 30 days"))], [framed(text_box("In 45 days"), 9000)])
    indices = [at for at, change in enumerate(diff.changes) if change.kind == rejected]
    [summary] = left_of(tmp_path, rejecting(diff, indices, RedlineOptions()))
    assert summary.startswith(left)


def test_a_change_of_layout_is_rejected_wherever_it_stands(tmp_path, compared):
    old = ["Fees", "Tax", "Due in 30 days."]
    new = [para("Fees", properties=SPACED), para("Tax", properties=SPACED), "Due in 45 days."]
    reply = rejecting(compared(old, new), [0], RedlineOptions())
    assert left_of(tmp_path, reply) == ["30 → 45"]
    assert reply.verdict.startswith("Verified, undoing 1 change to formatting")


def test_a_reply_names_the_layout_that_it_cannot_undo_alone(compared):
    diff = compared(["Fees"], [para("Fees", properties="<w:keepNext/>" + SPACED)])
    verdict = rejecting(diff, [0], RedlineOptions()).verdict
    assert verdict.startswith("Verified, but it does not undo 1 rejected change")
    assert diff.changes[0].summary in verdict


def shaded(fill):
    looks = f'<w:tcPr><w:shd w:fill="{fill}"/></w:tcPr></w:style>'
    return {"styles": STYLES + style("Grid", kind="table").replace("</w:style>", looks)}


NOTED = [para("Fees", footnote("Net."))]
GRID = [table(["Fee"], properties=val("tblStyle", "Grid")), ""]
LETTERED = {"settings": f"<w:footnotePr>{val('numFmt', 'lowerLetter')}</w:footnotePr>"}
SPACED_BY_DEFAULT = f"<w:docDefaults><w:pPrDefault><w:pPr>{SPACED}</w:pPr></w:pPrDefault>"


@pytest.mark.parametrize(
    ("versions", "words"),
    [
        ((NOTED, NOTED, LETTERED), "note number at “Fees[a]”"),
        ((GRID, GRID, shaded("FFFFFF"), shaded("000000")), "cell shading at “Fee”"),
        ((["Fees"], ["Fees"], {"settings": "<w:autoHyphenation/>"}), "document settings"),
        (
            (["A", "B"], ["A", "B"], {"styles": f"{SPACED_BY_DEFAULT}</w:docDefaults>{STYLES}"}),
            "line spacing in 2 places, first at “A”",
        ),
    ],
)
def test_what_has_no_mark_is_named_in_the_verdict(redline, versions, words):
    made = redline(*versions).made
    assert made.verdict.startswith("Verified, except for what Word cannot track: ")
    assert (words in made.verdict, made.is_exact) == (True, False)


def test_a_black_page_is_named_though_formatting_is_ignored(tmp_path):
    old = docx_parts("Fees.")
    new = old | {MAIN: old[MAIN].replace("<w:body>", '<w:background w:color="000000"/><w:body>')}
    for name, parts in (("old", old), ("new", new)):
        (tmp_path / f"{name}.docx").write_bytes(zipped(parts))
    diff = compare_files(tmp_path / "old.docx", tmp_path / "new.docx", ignoring=FORMATTING)
    assert "page colour" in make_redline(diff, RedlineOptions()).untrackable
    assert "does not undo" in rejecting(diff, [0], RedlineOptions()).verdict
