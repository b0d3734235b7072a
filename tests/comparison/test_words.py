import re
import textwrap

import pytest

from tests.comparison.marked import compared, listed, markup


def versions_of(wanted):
    old = re.sub(r"\[-|-\]", "", re.sub(r"\{\+.*?\+\}", "", wanted))
    return old, re.sub(r"\{\+|\+\}", "", re.sub(r"\[-.*?-\]", "", wanted))


@pytest.mark.parametrize(
    "wanted",
    [
        "within [-30-]{+45+} days",
        "within [-thirty (30)-]{+sixty (60)+} days",
        "within [-thirty (30)-]{+thirty-five (35)+} days",
        "within thirty ([-30-]{+60+}) days",
        "[-twenty-five percent (25%)-]{+forty-five percent (45%)+} of it",
        "up to [-One Million Dollars ($1,000,000)-]{+Two Million Dollars ($2,000,000)+} a year",
        "up to [-two hundred-]{+two thousand+} units",
        "a cap of [-$1,000,000-]{+$1,000,000,0+}.",
        "a cap of [-$500-]{+€500+}.",
        "a margin of [-1.5%-]{+-1.5%+} a year",
        "under Section [-7.2(a)-]{+7.2(b)+} above",
        "interest at [-10.0%-]{+100%+}",
        "a [-non-exclusive-]{+non-transferable+} licence",
        "a {+non-+}exclusive licence",
        "The Buyer is {+not +}liable.",
        "The Buyer [-shall-]{+may+} inspect the goods within [-ten-]{+five+} days.",
        "The [-Term-]{+Termination+} Date",
        "The [-buyer-]{+Buyer+} pays.",
        "the Buyer[-'-]{+’+}s goods",
        "买方应在[-三十日-]{+六十日+}内付款。",
        "乙方应赔偿甲方的全部[-损害-]{+损失+}。",
        "乙方應賠償甲方之全部[-損害-]{+損失+}。",
        "[-甲方-]{+乙方+}应当按月支付[-租金-]{+押金+}。",
        "乙方{+不+}承担由此产生的{+直接+}费用。",
        "乙は、[-30日-]{+60日+}以内に通知する。",
        "乙は、甲に生じた[-損害-]{+損失+}を賠償する。",
        "[-損害-]{+損失+}賠償額は[-１００万円-]{+３００万円+}を上限とする。",
        "甲は、[-第2条-]{+第3条+}の[-サーバー-]{+サービス+}を用いる。",
        "甲は、その責任を[-負う-]{+負わない+}。",
        "乙は、解除することが[-できる-]{+できない+}。",
        "賃料[-八万五千円（85,000円）-]{+九万円（90,000円）+}を払う。",
        "賃料は[-参拾五萬円（￥350,000）-]{+参拾八萬円（￥380,000）+}とする。",
        "乙方应于[-三十（30）-]{+六十（60）+}日内给付。",
        "[-東京-]{+大阪+}地方裁判所を管轄とする。",
        "乙は、{+本件成果物及び+}本件業務を管理する。",
        "The fee is due. {+The tax is due. +}The rest is not.",
        "The fee is due.{+ The tax is due.+}",
        "Deliver the flour, {+the salt, +}the yeast and the rye.",
    ],
)
def test_an_edit_is_marked_as_a_person_would_mark_it(wanted):
    assert markup(*versions_of(wanted)) == wanted


def test_a_new_article_does_not_cut_into_the_heading_that_had_its_number():
    old = "契約書\n第一条（賃料）\n借主は、毎月末日までに賃料を払う。"
    new = old.replace("第一条（", "第一条（目的）\n貸主は建物を貸す。\n第二条（")
    assert listed(compared(old, new))[-1][1:] == ("第一条", "第二条")


def test_a_rewritten_sentence_is_not_confetti():
    old = "Pay on time. Risk of the loss of the goods passes at the port of loading. Keep books."
    new = "Pay on time. Either of the heads of the teams may call the board of review. Keep books."
    assert listed(compared(old, new)) == [
        (
            "replace",
            "Risk of the loss of the goods passes at the port of loading",
            "Either of the heads of the teams may call the board of review",
        )
    ]


@pytest.mark.parametrize(
    ("old", "new", "summary"),
    [
        ("Pay now.", "Pay  now.", "Added: space"),
        ("Section 5", "Section\xa05", "space → no-break space"),
        ("Pay now.", "Pay \u200bnow.", "Added: zero width space"),
        ("Pay Acme.", "Pay \u0410cme.", "Acme → \u0410cme (cyrillic capital letter a)"),
    ],
)
def test_a_change_that_the_eye_would_miss_is_named(old, new, summary):
    assert [change.summary for change in compared(old, new).changes] == [summary]


def test_decomposed_accents_are_only_a_change_of_form():
    assert listed(compared("Le café noir", "Le cafe\u0301 noir")) == [
        ("format", "café", "cafe\u0301")
    ]


def test_a_change_quotes_its_own_sentence():
    diff = compared("Pay in 30 days. Keep books. Give notice.", "Pay in 45 days. Give notice.")
    assert [change.sentence for change in diff.changes] == ["Pay in 45 days.", "Keep books."]


def test_edits_in_a_long_repetitive_paragraph_are_each_found():
    words = ["again"] * 20_000
    edited = words.copy()
    edited[100], edited[9_000], edited[19_900] = "one", "more", "time"
    changes = compared(" ".join(words), " ".join(edited)).changes
    assert [change.new for change in changes if change.new] == ["one", "more", "time"]
    assert sum(len(change.old.split()) for change in changes) == 3


def test_spacing_is_left_out_once_a_text_was_wrapped():
    text = "The Seller shall deliver the flour to the bakery by noon.  The Buyer shall pay for it."
    diff = compared(textwrap.fill(text, 40), text)
    assert diff.changes == ()
    assert "spacing was not compared" in diff.notices[0]


def test_a_soft_hyphen_changes_no_word(word):
    changes = word(["The indemnity stands."], ["The indem\xadnity stands."]).changes
    assert [change.kind for change in changes] == ["format"]
