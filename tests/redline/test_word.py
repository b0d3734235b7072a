"""What Word would refuse, repair or settle otherwise than our own reader does."""

from datetime import datetime

import pytest

from stetline.api.comparing import compare_files
from stetline.formats.docx.markup import MC, R, W
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.docx_builder import (
    MAIN,
    STYLES,
    cell,
    comment,
    docx_parts,
    field_code,
    field_mark,
    footnote,
    para,
    relationship,
    row,
    run,
    style,
    table,
    val,
    zipped,
)
from tests.redline.opened import Opened
from tests.redline.test_text import LAW, OTHERS

BEGIN, SEPARATE, END = map(field_mark, ("begin", "separate", "end"))


@pytest.fixture
def from_parts(tmp_path):
    def make(old, new, **options):
        paths = tmp_path / "old.docx", tmp_path / "new.docx"
        for path, parts in zip(paths, (old, new), strict=True):
            path.write_bytes(zipped(parts))
        made = make_redline(compare_files(*paths), RedlineOptions(**options))
        assert made.sound
        return Opened(made)

    return make


def declaring(parts, declarations, name=MAIN):
    return parts | {name: parts[name].replace(" xmlns:w=", f" {declarations} xmlns:w=", 1)}


def needing(prefix, declaration=""):
    choice = f'<mc:Choice {declaration} Requires="{prefix}"><w:drawing/></mc:Choice>'
    return run(f"<mc:AlternateContent>{choice}</mc:AlternateContent>")


@pytest.mark.parametrize("ignorable", ["", 'mc:Ignorable="x"'])
def test_every_prefix_that_a_choice_requires_stays_declared(from_parts, ignorable):
    kept = para("Map ", needing("ink", 'xmlns:ink="urn:ink"'))
    old = docx_parts(kept, para("Chart ", needing("cx1")), "End.")
    old = declaring(old, f'xmlns:cx1="urn:chart" {ignorable}')
    choices = from_parts(old, docx_parts(kept, "End.")).body.iter(MC + "Choice")
    assert [each.nsmap.get(each.get("Requires")) for each in choices] == ["urn:ink", "urn:chart"]


def test_a_brought_style_brings_its_extensions(from_parts):
    styles = STYLES + style("Recital", characters="<x:glow/>")
    old = docx_parts(para("Whereas", style="Recital"), "Fees.", styles=styles)
    made = from_parts(declaring(old, 'mc:Ignorable="x"', "word/styles.xml"), docx_parts("Fees."))
    assert made.xml["word/styles.xml"].get(MC + "Ignorable") == "x"


def test_deleted_smartart_still_finds_its_rendering(from_parts):
    links = relationship("rId8", "diagramData", "data.xml")
    links += relationship("rId9", "diagramDrawing", "shown.xml")
    old = docx_parts(
        para("Group ", run('<w:drawing><x:ids r:dm="rId8"/></w:drawing>')), links=links
    )
    old |= {"word/data.xml": '<data relId="rId9"/>', "word/shown.xml": "<shown/>"}
    made = from_parts(old, docx_parts("Group "))
    targets = {e.get("Id"): e.get("Target") for e in made.xml["word/_rels/document.xml.rels"]}
    assert targets[made.xml["word/data.xml"].get("relId")] == "shown.xml"


def test_a_lost_picture_keeps_its_link(from_parts):
    lost = run('<w:drawing><a:blip r:embed="rId9"/></w:drawing>')
    links = relationship("rId9", "image", "../NULL")
    made = from_parts(*(docx_parts(para(lost), day, links=links) for day in ("1 May", "2 May")))
    assert made.body.find(".//{*}blip").get(R + "embed") == "rId9"
    assert b'Target="NULL" TargetMode="External"' in made.files["word/_rels/document.xml.rels"]


def test_what_saving_in_place_left_is_not_listed_as_a_part(from_parts):
    made = from_parts(docx_parts("Old."), docx_parts("New.") | {"[trash]/0000.dat": b"\xff"})
    assert not any("trash" in name for name in made.files)
    assert b"trash" not in made.files["[Content_Types].xml"]


def test_the_file_does_not_open_with_its_changes_hidden(redline):
    made = redline(["Old."], ["New."], {}, {"settings": '<w:revisionView w:insDel="0"/>'})
    assert made.count("revisionView") == 0


def test_changes_are_dated_in_local_time_as_word_reads_them(redline, monkeypatch):
    class Clock(datetime):
        def astimezone(self):
            return datetime.fromisoformat("2026-01-05T09:30:00-05:00")

    monkeypatch.setattr("stetline.formats.docx.edit.revision_marks.datetime", Clock)
    mark = redline(["Old."], ["New."]).body.find(f".//{W}ins")
    assert mark.get(W + "date") == "2026-01-05T09:30:00Z"


def test_a_comment_in_a_deleted_field_code_is_left_behind(redline):
    old = para("See ", BEGIN, field_code("REF a"), comment("Ours"), SEPARATE, "7.2", END)
    assert redline([old], ["See below"]).count("commentReference") == 0


def test_a_long_field_does_not_lose_its_start_with_a_new_row(redline):
    first = para(BEGIN, field_code("TOC"), SEPARATE, "Scope")
    made = redline([first, "Fees", para(END)], [table([first], ["Term"]), "Fees", para(END)])
    marks = [each.getparent().getparent().tag for each in made.body.iter(W + "fldChar")]
    assert marks.count(W + "ins") == marks.count(W + "del") == 3


def test_a_clause_with_a_note_is_still_a_move(redline):
    clause = para(LAW, footnote("Save for fraud."))
    made = redline([clause, *OTHERS], [*OTHERS[:2], clause, OTHERS[2]])
    assert made.lines()[0] == f"[<{LAW}†<][<¶<]"
    assert made.count("moveFromRangeStart") == made.count("moveToRangeStart") == 1


def test_properties_come_first_in_a_cell_that_had_none(redline):
    bookmark = '<w:bookmarkStart w:id="1" w:name="a"/><w:bookmarkEnd w:id="1"/>'
    old = table(row(cell("Fee", properties=val("vAlign", "center"))))
    made = redline([old, ""], [table(row(cell(bookmark, "Fee"))), ""])
    assert made.body.find(f".//{W}tc")[0].tag == W + "tcPr"


def test_columns_that_swapped_widths_are_tracked(redline):
    def version(*widths):
        grid = "".join(f'<w:gridCol w:w="{each}"/>' for each in widths)
        return [table(f"<w:tblGrid>{grid}</w:tblGrid>", ["Item", "Fee"]), ""]

    made = redline(version(2000, 6000), version(6000, 2000))
    assert made.read(False).body.blocks[0].column_widths == (100, 300)


def test_text_that_lost_its_ruby_is_replaced(redline):
    ruby = run(f"<w:ruby><w:rt>{run('かぶ')}</w:rt><w:rubyBase>{run('株')}</w:rubyBase></w:ruby>")
    assert redline([para(ruby)], ["株かぶ"]).count("ruby") == 1
