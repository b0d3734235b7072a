"""What Word adds to a file as it saves it, and ways to cover words that hold no text."""

import pytest

from stetline.api.comparing import compare_files
from stetline.comparison.options import Ignoring
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.docx_builder import MAIN, docx_parts, para, relationship, run, table, val, zipped

COVER = '<w:framePr w:w="9000" w:h="9000"/><w:shd w:val="clear" w:fill="000000"/>'


@pytest.fixture
def compared(tmp_path):
    def compare(old, new, **ignored):
        paths = tmp_path / "old.docx", tmp_path / "new.docx"
        for path, parts in zip(paths, (old, new), strict=True):
            path.write_bytes(zipped(parts))
        return compare_files(*paths, ignoring=Ignoring(**ignored))

    return compare


def columns(*widths):
    parts = docx_parts(table(["Fee", "$900"], properties='<w:tblLayout w:type="fixed"/>'))
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    parts[MAIN] = parts[MAIN].replace("</w:tblPr>", f"</w:tblPr><w:tblGrid>{grid}</w:tblGrid>")
    return parts


@pytest.mark.parametrize("kind", ["intelligence", "documenttasks", "webextensiontaskpanes"])
def test_what_a_newer_word_adds_on_saving_is_no_change(compared, kind):
    option = '<w:compatSetting w:name="useWord2013TrackBottomHyphenation" w:val="0"/>'
    settings = f"<w:doNotShadeFormData/><w:compat><w:useFELayout/>{option}</w:compat>"
    saved = docx_parts("Pay.", settings=settings, links=relationship("rId9", kind, "added.xml"))
    assert not compared(docx_parts("Pay."), saved | {"word/added.xml": "<added/>"}).changes


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (docx_parts("1 5"), docx_parts(para("1", run(" ", val("sz", 2)), "5"))),
        (columns(4000, 4000), columns(14000, 4000)),
        (docx_parts("A", header=para()), docx_parts("A", header=para(properties=COVER))),
    ],
    ids=["tiny space", "column off the page", "black frame in a blank header"],
)
def test_it_is_listed_though_formatting_is_ignored(compared, old, new):
    diff = compared(old, new, formatting=True)
    assert diff.changes
    assert make_redline(diff, RedlineOptions()).sound
