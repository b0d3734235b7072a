from lxml import html

from stetline.api.comparing import compare_files
from stetline.export.comparison_web_page import html_page
from tests.comparison.marked import compared
from tests.docx_builder import row, table, val, write_docx


def page(old, new):
    return html.fromstring(html_page(compared(old, new)))


def test_changes_are_marked_and_folds_hold_nothing():
    body = page("We sell.¶You buy. Pay in 30 days.", "We sell.¶You buy. Pay in 45 days.")
    assert (body.xpath("//main//del/text()"), body.xpath("//main//ins/text()")) == (["30"], ["45"])
    assert body.xpath("//*[@class='fold']/text()") == ["1 unchanged sentence", "⋯ 1 ⋯"]
    assert not any(words in html.tostring(body) for words in (b"We sell", b"You buy"))


def test_markup_in_a_contract_stays_text():
    words = '"><script>alert(1)</script><img src="x">'
    body = page("Pay now.", f"Pay now.¶{words}")
    assert body.xpath("//script | //img") == []
    assert body.xpath("//main//ins/text()") == [words]


def test_an_invisible_change_gets_a_sign():
    assert page("Pay now.", "Pay  now.").xpath("//main//ins/text()") == ["␣"]


def test_a_row_that_skips_columns_starts_where_it_should(tmp_path):
    blocks = table(["A", "B", "C"], row("D", properties=val("gridBefore", 2)))
    path = write_docx(tmp_path / "a.docx", blocks)
    body = html.fromstring(html_page(compare_files(path, path), changes_only=False))
    cells = body.xpath("//tr")[1]
    assert [(cell.get("colspan"), cell.text_content().strip()) for cell in cells] == [
        ("2", ""),
        ("1", "D"),
    ]


def test_each_end_of_a_move_names_the_other():
    moved = "Seller shall keep the goods insured until they are delivered."
    first, second = "1. Risk¶Title passes when the price is paid.", "2. Law¶Ohio law governs it."
    body = page(f"1. Risk¶{moved}{first[7:]}¶{second}", f"{first}¶{second}¶{moved}")
    assert body.xpath("//main//small/text()") == ["[moved to 2]", "[moved from 1]"]
