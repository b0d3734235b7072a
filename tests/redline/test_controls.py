"""Content controls come and go with the changes, as their text does."""

import pytest

from stetline.formats.docx.edit.accept_reject import accept_or_reject
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.markup import W
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.docx_builder import cell, control, link, para, row, run, table, val
from tests.redline.opened import Opened, spelt

SCOPE, TERM, FEES = map(para, ("Scope of work", "Length of term", "Fees are due."))


def named(tag, markup):
    return control(markup).replace("<w:sdtPr/>", f"<w:sdtPr>{val('tag', tag)}</w:sdtPr>", 1)


def controls(root):
    return [
        (each.xpath("string(*[1]/*/@*)"), spelt(each.find(W + "sdtContent")))
        for each in root.iter(W + "sdt")
    ]


def decided(made, accept):
    output = EditedPackage(made.read(True).package)
    accept_or_reject(output, lambda _: accept)
    return output.tree(output.main)


PAIRS = {
    "round kept words": (["Pay Acme now."], [para("Pay ", named("a", run("Acme")), " now.")]),
    "round a kept link": (
        [para("See ", link("https://example.com", "this"))],
        [para("See ", named("a", link("https://example.com", "this")))],
    ),
    "empty": ([SCOPE, FEES], [SCOPE, para("Date: ", named("a", "")), FEES]),
    "round kept paragraphs": ([SCOPE, TERM, FEES], [named("a", SCOPE + TERM), FEES]),
    "round a kept and a new paragraph": ([SCOPE, FEES], [named("a", SCOPE + TERM), FEES]),
    "with its paragraphs": ([FEES], [named("a", SCOPE + TERM), FEES]),
    "nested": ([FEES], [named("a", SCOPE + named("b", TERM)), FEES]),
    "before another": ([named("b", TERM), FEES], [named("a", SCOPE), named("b", TERM), FEES]),
    "at the end": ([FEES], [FEES, named("a", SCOPE)]),
    "with a last paragraph more": ([named("a", SCOPE), FEES], [named("a", SCOPE + TERM), FEES]),
    "with a first paragraph more": ([named("a", TERM), FEES], [named("a", SCOPE + TERM), FEES]),
    "in a cell": ([table([FEES]), ""], [table(row(cell(named("a", SCOPE), FEES))), ""]),
    "round a row": ([table(["Fee"]), ""], [table(named("a", row("Tax")), ["Fee"]), ""]),
    "round a table": ([FEES], [named("a", table(["Tax"])), FEES]),
}


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("flip", [1, -1])
def test_settling_gives_the_controls_of_each_version(compared, name, flip):
    diff = compared(*PAIRS[name][::flip])
    made = Opened(make_redline(diff, RedlineOptions()))
    assert made.made.sound
    for accept, version in ((False, diff.old), (True, diff.new)):
        assert controls(decided(made, accept)) == controls(version.document.body.source)


def test_a_control_that_closes_the_new_version_outlives_the_text_after_it(redline):
    made = redline([named("a", SCOPE), FEES], [named("a", SCOPE)])
    assert controls(decided(made, True)) == [("a", "Scope of work")]


def test_the_controls_that_google_docs_leaves_round_kept_text_are_not_tracked(redline):
    wrapped = [named("goog_rdk_0", SCOPE), para(named("goog_rdk_1", run("Fees are due.")))]
    assert redline(wrapped, [SCOPE, FEES]).count("sdt") == 0
    assert redline([SCOPE, FEES], wrapped).count("customXmlInsRangeStart") == 0
