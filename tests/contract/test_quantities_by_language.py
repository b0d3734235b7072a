import pytest

from stetline.contract.languages.quantities import quantities_of
from stetline.numbering.languages import LANGUAGES


def halves(code, text):
    found = quantities_of(text, LANGUAGES[code])
    return [(q.words.readings, q.figures.readings, q.unit) for q in found if q.words and q.figures]


@pytest.mark.parametrize(
    ("code", "text", "value", "unit"),
    [
        ("ja", "代金は金参百弐拾万円也（￥３，２００，０００－）とする。", 3_200_000, "¥"),
        ("ja", "月額1億2,500万円（一億二千五百万円）を支払う。", 125_000_000, "¥"),
        ("ja", "金壱阡萬圓（金10,000,000円）", 10_000_000, "¥"),
        ("ja", "通知後三十（30）日以内", 30, "day"),
        ("ja", "金二五〇、円ではなく金二五〇円(250円)", 250, "¥"),
        ("zh", "总价为¥108,050.35元（大写：人民币壹拾万捌仟零伍拾元叁角伍分）。", 108_050.35, "¥"),
        ("zh", "人民币（大写）贰佰万元整（小写：200万元）", 2_000_000, "¥"),
        ("zh", "租金新臺幣參萬陸仟元整（NT$36,000）", 36_000, "NT$"),
        ("zh", "合计86000元，大写：捌万陆仟元整。", 86_000, "¥"),
        ("zh", "按每日万分之五（0.05%）计息", 0.05, "%"),
        ("zh", "十五（15）个工作日内", 15, "business day"),
        (
            "de",
            "von 1.250.000,- € (in Worten: eine Million zweihundertfünfzigtausend Euro)",
            1_250_000,
            "€",
        ),
        (
            "de",
            "EUR 3.421,50 (i.W. dreitausendvierhunderteinundzwanzig Euro und fünfzig Cent)",
            3421.5,
            "€",
        ),
        ("de", "CHF 30'000.00, in Worten: dreissigtausend Franken, zahlbar", 30_000, "CHF"),
        ("de", "binnen vierzehn (14) Tagen", 14, "day"),
        ("de", "2,5 % (zwei Komma fünf Prozent)", 2.5, "%"),
        ("pt", "R$ 1.500.000,00 (um milhão e quinhentos mil reais)", 1_500_000, "R$"),
        ("pt", "R$ 1,5 milhão (um milhão e meio de reais)", 1_500_000, "R$"),
        (
            "pt",
            "R$ 2.316,40 (dois mil, trezentos e dezesseis reais e quarenta centavos)",
            2316.4,
            "R$",
        ),
        ("pt", "de 17 000,00 € (dezassete mil euros), mais IVA", 17_000, "€"),
        ("pt", "multa de 0,05% (zero vírgula zero cinco por cento)", 0.05, "%"),
        ("pt", "em 120 (cento e vinte) dias úteis", 120, "business day"),
        (
            "en",
            "USD 2 750 000 (two million seven hundred and fifty thousand dollars)",
            2_750_000,
            "$",
        ),
        ("en", "CHF 40'000.- (forty thousand Swiss francs)", 40_000, "CHF"),
        ("en", "Rs. 12,50,000/- (twelve lakh fifty thousand rupees only)", 1_250_000, "₹"),
        ("en", "one crore twenty lakhs rupees (INR 1,20,00,000)", 12_000_000, "₹"),
        ("en", "nine thousand euros and fifty cents (€ 9 000,50)", 9000.5, "€"),
        ("en", "after a second (2nd) notice", 2, ""),
        ("en", "after a third (3rd) failure", 3, ""),
        ("en", "on a twenty-first (21st) day", 21, "day"),
        ("en", "Six (6,000,000) Million shares", 6_000_000, ""),
        ("en", "one quarter of one percent (25 bp)", 0.25, "%"),
        ("en", "0.75% (seventy-five basis points)", 0.75, "%"),
        ("en", "three-eighths of one per cent (0.375%)", 0.375, "%"),
    ],
)
def test_words_and_figures_are_read_alike(code, text, value, unit):
    [(words, figures, found)] = halves(code, text)
    assert value in map(float, words)
    assert value in map(float, figures)
    assert found == unit


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("ja", "金百万円（税込1,100,000円）"),
        ("ja", "一年間（12か月）"),
        ("ja", "別紙一（2）"),
        ("zh", "下列情形之一（1）"),
        ("zh", "十万元（10%）"),
        ("de", "zwei Drittel (2/3)"),
        ("de", "1.000 EUR (achten Sie darauf)"),
        ("pt", "R$ 500,00 (cem dólares)"),
        ("pt", "Anexo 1 (dois exemplares)"),
    ],
)
def test_a_bracket_that_says_something_else_repeats_nothing(code, text):
    assert halves(code, text) == []


def test_a_lone_quantity_has_its_kind():
    found = quantities_of("统一在６０日内支付50万円", LANGUAGES["ja"])
    assert [(q.value, q.kind) for q in found] == [(60, "period"), (500_000, "money")]


def test_a_denial_is_not_found_in_a_word_that_only_looks_like_one():
    text = "遅滞なく通知しなければならないが、責任を負わない。"
    assert [match.start() for match in LANGUAGES["ja"].find("negation", text)] == [22]
