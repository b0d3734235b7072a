from lxml import html

from stetline.export.comparison_excerpt import change_excerpt
from tests.comparison.marked import compared

MOVED = "Seller shall keep the goods insured until they are delivered."
OTHERS = "Title passes when the whole of the price is paid.¶The law of Ohio governs all of this."


def test_a_change_is_quoted_with_its_sentence_and_no_other():
    diff = compared(*(f"1. Terms¶It is secret. Pay <b> in {n} days. So is this." for n in (30, 45)))
    excerpt = change_excerpt(diff, 0)
    page = html.fromstring(excerpt.html)
    assert page.xpath("//span[contains(@style, 'line-through')]/text()") == ["30"]
    assert page.xpath("//span[contains(@style, 'underline')]/text()") == ["45"]
    assert page.xpath("//b/text()") == ["1 Terms"]
    assert "secret" not in excerpt.html + excerpt.text
    assert "Pay <b> in [-30-]{+45+} days." in excerpt.text


def test_a_move_is_quoted_once_where_it_arrives():
    diff = compared(f"{MOVED}¶{OTHERS}¶End.", f"{OTHERS}¶{MOVED}¶End.")
    assert change_excerpt(diff, 0).text == f"Opening text\n(moved here) {{>{MOVED}>}}"
