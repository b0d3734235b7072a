"""Proofreading the foreign contracts, sound and with each slip planted."""

# ruff: noqa: E501

import unicodedata

import pytest

from stetline.proofreading.checking import check_contract
from tests.docx_builder import abstract_list, list_instance, list_level, para, write_docx
from tests.proofreading.foreign_contracts import (
    DE,
    DE_DECIMAL,
    DE_LISTS,
    JA,
    JA_KANJI,
    JA_SHORT,
    PT_BARE,
    PT_BRAZIL,
    PT_PORTUGAL,
    ZH,
    ZH_SPACED,
    ZH_TRADITIONAL,
)
from tests.proofreading.slips import contract_of

SOUND = [JA, JA_KANJI, ZH, ZH_TRADITIONAL, DE, DE_DECIMAL, PT_BRAZIL, PT_PORTUGAL]
SOUND += [JA_SHORT, ZH_SPACED, DE_LISTS, PT_BARE, PT_PORTUGAL + "SEGUNDA\nQUARTA\nSEXTA"]


def found(text):
    return [(each.rule, each.text) for each in check_contract(contract_of(text)).findings]


@pytest.mark.parametrize("text", SOUND, ids=range(len(SOUND)))
def test_a_sound_contract_is_quiet(text):
    assert found(text) == []


SLIPS = [
    (JA, "第２条第３項", "第８条", "broken-reference", "第８条"),
    (JA, "第２条第３項", "第２条第４項", "broken-reference", "第２条第４項"),
    (JA, "第１項第２号", "第１項第５号", "broken-reference", "第２条第１項第５号"),
    (JA, "本条第１項", "本条第３項", "broken-reference", "本条第３項"),
    (JA, "又は第３条の２", "又は第３条の４", "broken-reference", "第３条の４"),
    (JA, "第５条　", "第４条　", "numbering", "第４条"),
    (JA, "検査基準に従い", "これに従い", "unused-term", "検査基準"),
    (JA, "参百万", "弐百万", "amount-mismatch", "弐百万円也（￥３，０００，０００）"),
    (JA, "２　甲は、検査", "２　甲及び丙は、検査", "party-label", "丙"),
    (JA_KANJI, "第一条2項", "第十二条", "broken-reference", "第十二条"),
    (JA_KANJI, "第一条2項", "第二条第二項", "broken-reference", "第二条第二項"),
    (JA_KANJI, "第三条（", "第四条（", "numbering", "第四条"),
    (JA_KANJI, "3. 実費等は", "4. 実費等は", "numbering", "4."),
    (JA_KANJI, "借主は、誠実", "乙は、誠実", "party-label", "乙"),
    (JA_KANJI, "借主は、誠実", "買主は、誠実", "party-label", "買主"),
    (ZH, "第2.1条", "第2.5条", "broken-reference", "第2.5条"),
    (ZH, "第2条第2款", "第2条第6款", "broken-reference", "第2条第6款"),
    (ZH, "（二）", "（三）", "numbering", "（三）"),
    (ZH, "押金不退", "不予退款", "unused-term", "押金"),
    (ZH, "壹拾贰万", "贰拾壹万", "amount-mismatch", "人民币120,000元（大写：贰拾壹万元整）"),
    (ZH, "乙方应遵守", "丁方应遵守", "party-label", "丁方"),
    (ZH_TRADITIONAL, "未依第二條", "未依第七條", "broken-reference", "第七條"),
    (ZH_TRADITIONAL, "第四條、", "第五條、", "numbering", "第五條"),
    (ZH_TRADITIONAL, "二、本網站之", "二、其", "unused-term", "本網站"),
    (ZH_TRADITIONAL, "乙方得終止", "丙方得終止", "party-label", "丙方"),
    (DE, "§ 2 Absatz 3", "§ 12", "broken-reference", "§ 12"),
    (DE, "§ 2 Absatz 3", "§ 2 (5)", "broken-reference", "§ 2 (5)"),
    (DE, "§ 2 Absatz 3 dieses Vertrages", "§ 6 des Liefervertrags", "broken-reference", "§ 6"),
    (DE, "§ 2 Absatz 3", "§ 3 Abs. 2", "broken-reference", "§ 3 Abs. 2"),
    (DE, "48.500,- (", "45.800,- zzgl. USt. (", "amount-mismatch",
     "EUR 45.800,- zzgl. USt. (in Worten: achtundvierzigtausendfünfhundert Euro)"),
    (ZH, "第2条第2款", "第2条第（四）项", "broken-reference", "第2条第（四）项"),
    (PT_BRAZIL, "parágrafo primeiro da Cláusula Segunda", "item da Cláusula 8ª do presente Contrato",
     "broken-reference", "Cláusula 8ª"),
    (DE, "§ 1 Nr. 2", "§ 1 Nr. 4", "broken-reference", "§ 1 Nr. 4"),
    (DE, "Absatz 1 gilt", "Absatz 4 gilt", "broken-reference", "Absatz 4"),
    (DE, "§4 Schluss", "§3 Schluss", "numbering", "§3"),
    (DE, "des Lieferplans", "der Termine", "unused-term", "Lieferplan"),
    (DE, "Der Käufer trägt", "Der Mieter trägt", "party-label", "Mieter"),
    (DE_DECIMAL, "Ziffer 1.1", "Ziffer 1.4", "broken-reference", "Ziffer 1.4"),
    (DE_DECIMAL, "dreißig", "vierzig", "amount-mismatch", "vierzig (30) Tagen"),
    (PT_BRAZIL, "parágrafo primeiro da Cláusula Segunda", "item da Cláusula Décima Primeira",
     "broken-reference", "Cláusula Décima Primeira"),
    (PT_BRAZIL, "parágrafo primeiro", "§ 4º", "broken-reference", "§ 4º da Cláusula Segunda"),
    (PT_BRAZIL, "Cláusula 4ª", "Cláusula 6ª", "numbering", "Cláusula 6ª"),
    (PT_BRAZIL, "§ 2º Aplica", "§ 3º Aplica", "numbering", "§ 3º"),
    (PT_BRAZIL, "pelo IMÓVEL LOCADO ", "", "unused-term", "Imóvel Locado"),
    (PT_BRAZIL, "2% (dois", "2% (dez", "amount-mismatch", "2% (dez por cento)"),
    (PT_BRAZIL, "O LOCATÁRIO aceita", "O COMPRADOR aceita", "party-label", "COMPRADOR"),
    (PT_PORTUGAL, "alínea b)", "alínea d)", "broken-reference",
     "alínea d) do n.º 2 da Cláusula 1.ª"),
    (PT_PORTUGAL, "O n.º 1", "O n.º 3", "broken-reference", "n.º 3 da cláusula anterior"),
    (PT_PORTUGAL, "As Instalações", "Estas", "unused-term", "Instalação"),
    (PT_PORTUGAL, "obriga a Segunda", "obriga a Terceira", "party-label", "Terceira Outorgante"),
    (JA_SHORT, "前条第2号", "前条第3号", "broken-reference", "前条第3号"),
    (JA_SHORT, "前二項", "前三項", "broken-reference", "前三項"),
    (JA_SHORT, "終了後も", "前項の場合も", "broken-reference", "前項"),
    (JA_SHORT, "及び第3項", "及び第5項", "broken-reference", "第5項"),
    (JA_SHORT, "に2条2項", "に2条6項", "broken-reference", "2条6項"),
    (JA_SHORT, "前条第2号", "第1条（4）", "broken-reference", "第1条（4）"),
    (JA_SHORT, "（100,000", "（10,000", "amount-mismatch", "10万円（10,000円）"),
    (JA_SHORT, "弐百", "参百", "amount-mismatch", "2,000,000円（金参百万円、消費税別）"),
    (JA_SHORT, "も、受託者", "も、買主", "party-label", "買主"),
    (ZH_SPACED, "甲方按", "丙方按", "party-label", "丙方"),
    (ZH_SPACED, "按《标准》及", "按", "unused-term", "标准"),
    (ZH_SPACED, "1.1条", "1.6条", "broken-reference", "1.6条"),
    (ZH_SPACED, "第2.1款", "第2.8款", "broken-reference", "第2.8款"),
    (ZH_TRADITIONAL, "未依第二條", "未依第 2-1 條", "broken-reference", "第 2-1 條"),
    (DE_LISTS, "für das Bauwerk ", "", "unused-term", "Bauwerk"),
    (DE_LISTS, "Ziffer 1.1", "Ziffer 1.5", "broken-reference", "§ 1 Ziffer 1.5"),
    (DE_LISTS, "§ 1.2", "§ 1.6", "broken-reference", "§ 1.6"),
    (DE_LISTS, "1 bis 2", "1 bis 8", "broken-reference", "8"),
    (DE_LISTS, "1 und 2", "1 und 6", "broken-reference", "6"),
    (DE_LISTS, "Die Mieter werden", "Die Mieterin wird", "party-label", "Mieterin"),
    (DE_DECIMAL, "Ziffer 1.1", "Ziffern 1 und 9", "broken-reference", "9"),
    (PT_BARE, "4 da cláusula primeira", "7 da cláusula primeira", "broken-reference", "7"),
    (PT_BARE, "4 da cláusula anterior", "7 da cláusula anterior", "broken-reference", "7"),
    (PT_BARE, "e terceira", "e oitava", "broken-reference", "oitava"),
    (PT_BARE, "É competente", "Pelo número anterior, vale", "broken-reference", "número anterior"),
    (PT_BARE, "A Caução responde", "Responde-se", "unused-term", "Caução"),
    (PT_BARE, "A Caução responde", "A Caução responde, e o Fornecedor", "party-label", "Fornecedor"),
    (PT_BARE, "É competente o foro do Porto.", "QUINTA", "numbering", "QUINTA"),
    (PT_BARE, "500,00", "50,00", "amount-mismatch",
     "US$ 50,00 (quinhentos dólares norte-americanos)"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "old", "new", "rule", "words"), SLIPS, ids=range(len(SLIPS)))
def test_a_slip_is_one_finding(text, old, new, rule, words):
    assert found(text.replace(old, new)) == [(rule, words)]


@pytest.mark.parametrize(
    ("text", "words", "clause", "caption"),
    [
        (JA, "（代金）", "第２条", ""),
        (JA, "前項は", "第２条第3項", "代金"),
        (JA_KANJI, "水道代", "第一条第2項第2号", "賃料"),
        (ZH, "违反", "第3条", "违约"),
        (ZH_TRADITIONAL, "著作權", "第一條(二)", "委託內容"),
        (DE, "UStG", "§2 Abs. 2", "Preis"),
        (PT_BRAZIL, "multa", "Cláusula 2ª, § 1º", "Do aluguel"),
        (PT_PORTUGAL, "cabos", "Cláusula 1.ª n.º 2(b)", ""),
    ],
    ids=range(8),
)
def test_a_paragraph_is_placed_as_its_language_cites_it(text, words, clause, caption):
    contract = contract_of(text)
    place = contract.outline[next(p for p in contract.document.paragraphs if words in p.text)]
    assert (place.clause, place.caption) == (clause, caption)


@pytest.mark.parametrize(
    ("numbers", "mended"),
    [
        ("第九条 第三十条 第十一条", "第十条"),
        ("第１条 第７条 第３条", "第２条"),
        ("CLÁUSULA DÉCIMA|CLÁUSULA NONA|CLÁUSULA DÉCIMA SEGUNDA", "CLÁUSULA DÉCIMA PRIMEIRA"),
    ],
)
def test_a_mistyped_number_is_mended_in_its_own_numerals(numbers, mended):
    text = "\n".join(numbers.split("|" if "|" in numbers else " "))
    [finding] = check_contract(contract_of(text)).findings
    assert finding.fix.replacement == mended


def test_a_member_of_a_list_is_named_with_its_label():
    [finding] = check_contract(contract_of(DE_LISTS.replace("1 bis 2", "1 bis 8"))).findings
    assert finding.message == "There is no §§ 8."


@pytest.mark.parametrize(
    ("statute", "alarms"), [("", [("broken-reference", "第30条")]), ("商法512条", [])]
)
def test_a_far_number_is_a_slip_where_no_statute_is_cited(statute, alarms):
    assert found(JA_SHORT.replace("商法512条", statute).replace("前条第2号", "第30条")) == alarms


def test_an_amendment_cites_the_contract_that_it_amends():
    text = "Nachtrag Nr. 1\n§ 1 Miete\nDie Frist in § 7 Abs. 2 wird auf ein Jahr verlängert."
    assert found(text) == []


@pytest.mark.parametrize(
    "line",
    [
        "第3条の2借主は、代金を払い、貸主は、これを受け取り、その領収書を出す。",
        "（以下「(s)」という。）",
    ],
)
def test_an_odd_number_or_name_is_passed_over(line):
    assert found(JA_KANJI + line) == []


def test_accents_may_be_characters_of_their_own():
    text = unicodedata.normalize("NFD", PT_BRAZIL.replace("Cláusula 4ª", "Cláusula 6ª"))
    assert [rule for rule, _ in found(text)] == ["numbering"]
    assert found(unicodedata.normalize("NFD", PT_PORTUGAL)) == []


@pytest.mark.parametrize(
    ("levels", "words", "sound", "broken"),
    [
        (
            ("第%1条", "%2", "decimalFullWidth"),
            "甲は、{}の代金を払う。",
            "第１条第２項",
            "第１条第３項",
        ),
        (("第%1条", "（%2）", "chineseCounting"), "乙方应按{}付款。", "第一条第二款", "第五条"),
        (
            ("§ %1", "(%2)", "decimal"),
            "Der Preis ist nach {} zu zahlen.",
            "§ 1 Abs. 2",
            "§ 2 Abs. 2",
        ),
    ],
)
def test_words_own_numbers_are_cited_alike(tmp_path, levels, words, sound, broken):
    top, below, style = levels
    numbering = abstract_list(1, list_level(0, top, style), list_level(1, below, style))
    lines = [(0, "A"), (1, words.format(sound)), (1, words.format(broken)), (0, "B"), (1, "C")]
    blocks = [para(text, level=level) for level, text in lines]
    path = write_docx(tmp_path / "a.docx", *blocks, numbering=numbering + list_instance(1, 1))
    assert found(path) == [("broken-reference", broken)]


def test_the_notice_names_the_language_and_what_ran():
    [notice] = check_contract(contract_of(DE)).notices
    skipped, _, ran = notice.partition("Only these ran:")
    assert "in German" in skipped
    assert "references that lead nowhere" in ran
    assert "spelling" not in ran
