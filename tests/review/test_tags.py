import re

import pytest

from stetline.comparison.result import Change
from stetline.review.reviewing import Reviewer
from stetline.review.tags import MATTERS, rank
from tests.comparison.marked import compared
from tests.docx_builder import bold, hidden, para, run, val

EDIT = re.compile(r"\[(.*?)\|(.*?)\]")


def changes(text):
    """The text holds each edit as [old|new]."""
    return Reviewer(compared(EDIT.sub(r"\1", text), EDIT.sub(r"\2", text))).changes


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("The cap is [$1,000,000|$250,000] in all.", "amount"),
        ("The cap is $5[| million] in all.", "amount"),
        ("The cap is [$|€]500 in all.", "amount"),
        ("Buyer can order [12|20] units at once.", "amount"),
        ("It refunds [all|half of the] charges paid.", "amount"),
        ("The cap is the [greater|lesser] of the two sums.", "amount"),
        ("The cap is [US$|C$]500 in all.", "amount"),
        ("The balance is [|-]500 in all.", "amount"),
        ("Sales are [more|less] than $5.", "amount"),
        ("Caps:¶[1.5|2.5] Million is the cap.", "amount"),
        ("It is due by 5 p.m. [EST|PST] there.", "time"),
        ("It pays for [|gross ]negligence only.", "obligation"),
        ("[|To the Seller's knowledge, ]there is one suit.", "obligation"),
        ("It works here. [|The Supplier is not liable for loss.]", "obligation"),
        ("It pays for loss[|, save for fraud].", "negation"),
        ("It supplies 5 [MW|mW] in all.", ""),
        ("It applies to [US|us] and others.", ""),
        ("The pipe is 5['|\"] long.", ""),
        ("It is [$1000|$1,000;] or more.", ""),
        ("Pay within 10 [|Business ]days of the invoice.", "time"),
        ("Pay within one [month|year] of the invoice.", "time"),
        ("Deliver the goods by [March|May] 5, 2027 at the latest.", "time"),
        ("Deliver the goods by [5:00 p.m.|9:00 a.m.] at the site.", "time"),
        ("Seller is to notify Buyer [promptly |]of any loss.", "time"),
        ("It is paid [before|after] delivery is made.", "time"),
        ("Reports are sent [monthly|quarterly] by post.", "time"),
        ("Seller [shall|may] insure the goods.", "obligation"),
        ("Seller shall use [best|reasonable] endeavours to deliver.", "obligation"),
        ("Buyer decides in its [reasonable|sole] discretion.", "obligation"),
        ("Seller shall [|not ]sell to others.", "negation"),
        ("The licence is [|non-]exclusive in Ohio.", "negation"),
        ("The offer is [revocable|irrevocable] once made.", "negation"),
        ("The price is fixed, [including|excluding] freight.", "negation"),
        ("It ends [with|without] notice to anyone.", "negation"),
        ("Freight is paid by the [Seller|Buyer] on arrival.", "party"),
        ("[Either party|Supplier] can end this lease.", "party"),
        ("It is made with Birch Holdings [LLC|Ltd] for good value.", "party"),
        ("It is subject to Section [4.2|4.3] of the Indenture.", "reference"),
        ("It is subject to the Companies Act [1985|2006] in full.", "reference"),
        ("“Site” means the [north|south] yard.", "definition"),
        ("“Term” means [two|three] years.", "time definition"),
        ("“Services” means the work.¶It pays for the [Services|services] done.", "definition"),
        (
            "It works here. [|Buyer shall pay $50 within 3 days and not later.]",
            "amount time obligation",
        ),
        ('It is the ["Buyer\'s"|“Buyer’s”] own risk.', "cosmetic"),
        ("It is at [|  ]its own risk.", "cosmetic"),
        ("It must [authorise|authorize] the work.", "cosmetic"),
        ("The fee is [$1000|$1,000] in all.", "cosmetic"),
        ("“Site” means the [north|North] yard.", "cosmetic"),
        ("It needs [written|oral] consent.", ""),
        ("It covers packing[|,] or shipping of goods.", ""),
        ("The goods are now[ |]here at all.", ""),
        ("It covers claims by a [|third ]party to the suit.", ""),
        ("It covers all costs, including[| without limitation] freight.", ""),
        ("It sends the [voice|invoice] by post.", ""),
        ("乙は、請求書を受領した日から[30|60]日以内に代金を支払うものとする。", "time"),
        ("本契約の委託料は、金[五十|八十]万円とし、乙はこれを請求する。", "amount"),
        ("乙は、本業務を第三者に委託することができ[る|ない]。", "negation"),
        ("本契約の費用は、[甲|乙]がこれを負担するものとする。", "party"),
        ("甲方应当在收到发票之日起[十|三十]日内支付全部的费用。", "time"),
        ("乙方[|不]得将本合同的权利转让给任何第三方。", "negation"),
        ("本合同的违约金为总价的[5|20]%，由违约的一方支付。", "amount"),
        (
            "Die Vergütung beträgt [12.000,00|15.000,00] EUR und ist mit der Abnahme fällig.",
            "amount",
        ),
        ("Die Rechnung ist innerhalb von [zwei|vier] Wochen nach der Abnahme zu zahlen.", "time"),
        (
            "Der Käufer haftet [|nicht ]für die Schäden, die durch den Transport entstehen.",
            "negation",
        ),
        ("O pagamento será feito no prazo de [30|60] dias da data da entrega dos bens.", "time"),
        ("O contrato [|não ]poderá ser cedido a terceiros por qualquer das partes.", "negation"),
    ],
)
def test_tags(text, tags):
    found = {tag for change in changes(text) for tag in change.tags}
    assert found - MATTERS == set(tags.split())


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("Pay within [30|45] days of the invoice.", "30 days → 45 days"),
        ("Pay within [thirty (30)|ten (10)] days of it.", "30 days → 10 days"),
        ("Pay within 10 [|business ]days of the invoice.", "10 days → 10 business days"),
        ("Pay [Five Dollars ($5)|Six Dollars ($6)] at once.", "$5 → $6"),
        ("Pay [six|nine] percent (6%) a year.", "six percent (6%) → nine percent (6%)"),
        ("Deliver by March [2|9], 2027 at the site.", "March 2, 2027 → March 9, 2027"),
        ("Use [best|reasonable] efforts to deliver.", "best efforts → reasonable efforts"),
        ("It bears 2% per [annum|month] in all.", "per annum → per month"),
        ("Pay [$5|$6 plus tax] on delivery.", "$5 → $6 plus tax"),
    ],
)
def test_a_summary_gives_the_whole_amount_and_drops_no_words(text, summary):
    assert [change.summary for change in changes(text)] == [summary]


def test_typed_numbers_that_only_count_differently_are_renumbering():
    found = changes("1. It starts.¶[|2. It is new here.¶][2|3]. It ends at last.")
    assert [(change.old, change.tags) for change in found][1:] == [("2", ("renumbering",))]


def test_bold_is_cosmetic_and_hiding_is_not(reviewed):
    review = reviewed(
        ["Pay now.", "Not yet."], [para(bold("Pay"), " now."), para(hidden("Not"), " yet.")]
    )
    assert [change.tags for change in review.diff.changes] == [("cosmetic",), ("visibility",)]


@pytest.mark.parametrize(
    ("look", "tags"),
    [
        (val("color", "FEFEFE"), ("visibility",)),
        (val("highlight", "black"), ("visibility",)),
        ('<w:rFonts w:ascii="Wingdings" w:hAnsi="Wingdings"/>', ("visibility",)),
        (val("highlight", "yellow"), ("cosmetic",)),
        (val("color", "FF0000"), ("cosmetic",)),
    ],
)
def test_a_look_that_makes_words_unreadable_is_not_cosmetic(reviewed, look, tags):
    (change,) = reviewed(["Not yet."], [para(run("Not", look), " yet.")]).diff.changes
    assert change.tags == tags


def test_untagged_wording_ranks_above_what_is_known_to_be_minor():
    def ranked(*tags, untracked=False):
        fields = dict.fromkeys(("old", "new", "sentence", "clause"), "")
        return rank(Change(kind="replace", tags=tags, untracked=untracked, **fields))

    assert ranked("cosmetic", untracked=True) < ranked("amount") < ranked() < ranked("cosmetic")
