from lxml import html

from stetline.export.html_export import html_page
from tests.compare.marked import compared


def page(old, new):
    return html.fromstring(html_page(compared(old, new)))


def test_changes_are_marked_and_folds_hold_the_rest():
    body = page("We sell.¶You buy. Pay in 30 days.", "We sell.¶You buy. Pay in 45 days.")
    assert (body.xpath("//main//del/text()"), body.xpath("//main//ins/text()")) == (["30"], ["45"])
    assert body.xpath("//details/summary/text()") == ["1 unchanged sentence"]
    assert body.xpath("//details/p/text()") == ["We sell."]
    assert body.xpath("//span[@class='fold']/span/text()") == ["You buy. "]


def test_markup_in_a_contract_stays_text():
    words = '"><script>alert(1)</script><img src="x">'
    body = page("Pay now.", f"Pay now.¶{words}")
    assert body.xpath("//script | //img") == []
    assert body.xpath("//main//ins/text()") == [words]


def test_an_invisible_change_gets_a_sign():
    assert page("Pay now.", "Pay  now.").xpath("//main//ins/text()") == ["␣"]
