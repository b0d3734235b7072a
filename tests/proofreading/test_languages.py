"""One sound contract in each of several house styles, and each slip planted in it."""

# ruff: noqa: E501

import ast
import shutil
import subprocess
import sys
import unicodedata

import pytest

import stetline
from stetline.proofreading.checking import check_contract
from stetline.review.stale_references import renumbered
from stetline_resources import resource
from tests.docx_builder import abstract_list, list_instance, list_level, para, write_docx
from tests.proofreading.slips import contract_of

JA = """物品売買基本契約書
南星産業株式会社（以下、甲という。）と有限会社柳井工房（以下、乙という。）は、次の契約を結ぶ。
（目的）
第１条　乙は、木製の椅子（以下「本製品」という。）を甲に売り渡す。
（代金）
第２条　本製品の代金は、金参百万円也（￥３，０００，０００）とし、次の各号により支払う。
一　契約時に半額
二　引渡時に残額
２　甲は、下請代金支払遅延等防止法（昭和31年法律第120号）第4条第1項及び第9条を守る。
３　前項は、丁寧に運用する。住所は三丁目とする。
（検査）
第３条　この契約において「検査基準」とは、別に定める基準をいう。
２　甲は、検査基準に従い検査する。本条第１項の基準は変えられる。
第３条の２　乙は、民法第562条から第564条までの責任を負う。
（解除）
第４条　乙は、第２条第１項第２号の支払がないとき、又は第３条の２の場合に解除できる。
第５条　第２条第３項の規定は存続する。
"""
JA_KANJI = """賃貸借契約書
貸主 山下一郎（以下「貸主」という）と借主 川上花子（以下「借主」という）は合意した。
第一条（賃料）
1. 借主は、賃料八万五千円（85,000円）を払う。
2. 借主は、次の費用（以下「実費等」という）を負う。
(1) 電気代
(2) 水道代
3. 実費等は毎月払う。
第二条（解除）
貸主は、借主が第一条2項に反したとき、借地借家法第二十八条に従い解除できる。
第三条（協議）
借主は、誠実に協議する。
"""
ZH = """房屋租赁合同
出租方（甲方）：周明远
承租方（乙方）：苏州禾木贸易有限公司
第1条 房屋
1.1 甲方将位于园区的仓库（下称“租赁物”）出租给乙方。
1.2 “押金”是指乙方预付的款项。
第2条 租金
2.1 租赁物的年租金为人民币120,000元（大写：壹拾贰万元整）。
2.2 乙方有下列情形之一的，押金不退：
（一）迟延付款；
（二）转租。
第3条 违约
乙方违反第2.1条或本合同第2条第2款的，依《民法典》第七百二十二条、第九条处理。
第4条 其他
乙方应遵守消防法第十六条。
"""
ZH_TRADITIONAL = """委託契約書
立約人：青嵐科技股份有限公司（以下簡稱甲方）、林海設計社（以下簡稱乙方）
第一條、委託內容
一、乙方為甲方設計網站（以下稱「本網站」）。
二、本網站之著作權依著作權法第十二條歸甲方。
第二條、報酬
報酬為新臺幣貳拾萬元整（NT$200,000）。
第三條、終止
甲方未依第二條付款者，乙方得終止。
第四條、管轄
以臺北地方法院為管轄法院。
"""
DE = """Liefervertrag
Die Holm & Reuter GmbH, im Folgenden "Verkäufer" genannt, und Frau Ines Baal – nachstehend Käufer genannt – vereinbaren:
§1 Begriffe
1. „Lieferplan“ bezeichnet die Liste der Termine.
2. Geliefert wird Bauholz (die „Ware“).
§2 Preis
(1) Der Käufer zahlt für die Waren EUR 48.500,- (in Worten: achtundvierzigtausendfünfhundert Euro).
(2) Es gelten §§ 7, 14 Abs. 1 Satz 2 UStG und § 6 des Produkthaftungsgesetzes.
§ 377 HGB bleibt unberührt.
(3) Absatz 1 gilt auch bei Änderung des Lieferplans.
§ 2a Sicherheit
(1) Art. 6 Abs. 1 lit. b DSGVO und § 9 Abs. 1 Nr. 2 i.V.m. § 11 GmbHG gelten.
§3 Rücktritt
Der Verkäufer kann nach § 2 Absatz 3 dieses Vertrages und § 1 Nr. 2 zurücktreten.
§4 Schluss
Der Käufer trägt die Kosten.
"""
DE_DECIMAL = """Lizenzvertrag
1. Gegenstand
1.1 Der Lizenzgeber überlässt dem Lizenznehmer die Software.
1.2 Die Rechte nach § 7 UrhG bleiben beim Urheber.
2. Entgelt
2.1 Das Entgelt für die Nutzung nach Ziffer 1.1 ist binnen dreißig (30) Tagen zu zahlen.
"""
PT_BRAZIL = """CONTRATO DE LOCAÇÃO
Ana Prates, doravante denominada LOCADORA, e Caio Lins, doravante denominado simplesmente LOCATÁRIO, ajustam:
Cláusula 1ª - Do objeto
A LOCADORA aluga a sala da Rua Azul, nº 7 (o “Imóvel Locado”).
Cláusula 2ª - Do aluguel
O LOCATÁRIO pagará pelo IMÓVEL LOCADO R$ 3.250,00 (três mil, duzentos e cinquenta reais).
§ 1º O atraso gera multa de 2% (dois por cento), conforme o art. 9º da Lei 8.245/91.
§ 2º Aplica-se o § 3º do art. 62 da mesma lei e a Cláusula Oitava do Contrato Social.
Cláusula 3ª - Da rescisão
Parágrafo único. A infração do parágrafo primeiro da Cláusula Segunda rescinde este contrato.
Cláusula 4ª - Do foro
O LOCATÁRIO aceita o foro de Recife.
"""
PT_PORTUGAL = """Contrato de fornecimento
Entre Douro Frio, Lda., adiante designada por Primeira Outorgante, e Tejo Mar, S.A., adiante designada por Segunda Outorgante:
Cláusula 1.ª
(Objeto)
1 - A Primeira Outorgante fornece as câmaras (adiante «Instalação»).
2 - As Instalações incluem:
a) os motores;
b) os cabos.
Cláusula 2.ª
(Preço)
1 - A Segunda Outorgante paga € 16 000,00 (dezasseis mil euros).
2 - O disposto na alínea b) do n.º 2 da Cláusula 1.ª não afasta o n.º 4 do artigo 805.º do Código Civil.
Cláusula 3.ª
O n.º 1 da cláusula anterior obriga a Segunda Outorgante.
"""
JA_SHORT = """保守契約書
委託者：株式会社白樺
受託者：森田設備
第1条（作業）
受託者は、札幌市北5条西2丁目の店で次の作業をする。
一　点検
二　修理
第2条（報酬）
委託者は、月額10万円（100,000円）を払う。
2　上限は2,000,000円（金弐百万円、消費税別）とし、前項の額は5万円（55,000円、税込）まで減らせる。
3　前二項は、前条第2号の作業に適用する。商法512条は適用しない。
第3条（存続）
終了後も、受託者は第2条第1項及び第3項並びに2条2項に従う。
"""
ZH_SPACED = """采购合同
甲　方：武汉楚云食品有限公司
乙　方：长沙湘禾包装有限公司
1. 货物
1.1 乙方供应9条输送带，应符合国家规范（以下简称《标准》）。
2. 价款
2.1 定金为一万五（15,000元）。
2.2 甲方按《标准》及本合同1.1条验收，并按第2.1款付款。
"""
DE_LISTS = """Werkvertrag
Die Bau Lorenz GmbH – nachfolgend Auftragnehmerin – und Eva Sand als Auftraggeberin vereinbaren:
§ 1 Begriffe
1.1 „Bauwerk“ ist die Garage.
1.2 Es gilt die VOB/B, insbesondere deren § 13, und das BGB, insbesondere §§ 12 und 13.
§ 2 Preis
(1) Der Preis für das Bauwerk nach § 1 Ziffer 1.1 und § 1.2 ist fest.
(2) Die Auftragnehmerin rechnet nach § 2 Abs. 1 bis 15. Mai ab. Die Mieter werden benachrichtigt.
§ 3 Schluss
Die §§ 1 bis 2 und § 2 Absätze 1 und 2 gelten fort, ebenso § 2 Abs. 1, 3. Halbsatz.
"""
PT_BARE = """CONTRATO DE ARRENDAMENTO
Entre Rui Matos, na qualidade de Senhorio, e Inês Faria, de ora em diante designada por Arrendatária.
PRIMEIRA
1. O Senhorio arrenda a fração B (de ora em diante, o “Locado”).
2. Entende-se por “Caução” o depósito de US$ 500,00 (quinhentos dólares norte-americanos).
3. A Caução responde pelo Locado.
4. A renda é paga pela Arrendatária.
SEGUNDA
1. Valem os n.ºs 3 e 4 da cláusula primeira e os n.ºs 3 e 4 da cláusula anterior.
2. O número anterior vale nos termos das cláusulas primeira e terceira, 30 dias após a entrega.
TERCEIRA
É competente o foro do Porto.
"""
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


@pytest.mark.parametrize(
    ("sentence", "old", "new", "tags"),
    [
        ("Die Miete ist bis zum {} zu zahlen.", "31.12.2028", "30.06.2029", ("time",)),
        ("Die Miete ist bis zum {}. März zu zahlen.", "1", "15", ("time",)),
        ("O aluguel é pago em {} de março.", "5", "15", ("time",)),
        ("O aluguel é pago até o {} dia útil.", "5º (quinto)", "10º (décimo)", ("time",)),
        ("{}は、代金を支払う。", "甲", "乙", ("party",)),
        ("{}の裁判所を管轄とする。", "甲府", "東京", ()),
        ("賃料は、{}とする。", "￥３５０，０００", "￥３８０，０００", ("amount",)),
    ],
    ids=range(7),
)
def test_a_date_a_label_and_a_figure_are_tagged_whole(tmp_path, sentence, old, new, tags):
    for name, words in (("old", old), ("new", new)):
        (tmp_path / f"{name}.txt").write_text(sentence.format(words), encoding="utf-8")
    [change] = stetline.compare(tmp_path / "old.txt", tmp_path / "new.txt").changes
    assert (change.old, change.new, change.tags) == (old, new, tags)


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


def test_a_comparison_places_a_change_and_follows_a_renumbered_clause(tmp_path):
    new = DE.replace("§3 Rücktritt", "§4 Rücktritt").replace("§4 Schluss", "§5 Schluss")
    new = new.replace("§2 Preis", "§2 Ort\nGeliefert wird nach Ulm.\n§3 Preis").replace(
        "UStG", "AO"
    )
    for name, text in (("old", DE), ("new", new)):
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    diff = stetline.compare(tmp_path / "old.txt", tmp_path / "new.txt")
    assert "§3 Abs. 2" in [change.clause for change in diff.changes]
    before, after = contract_of(DE), contract_of(new)
    reference = next(each for each in before.references if each.number == "§ 2 Absatz 3")
    moved = next(p for p in after.document.paragraphs if p.text == reference.target.paragraph.text)
    assert renumbered(reference, after.outline[moved]) == "§ 3 Absatz 3"


def test_the_notice_names_the_language_and_what_ran():
    [notice] = check_contract(contract_of(DE)).notices
    skipped, _, ran = notice.partition("Only these ran:")
    assert "in German" in skipped
    assert "references that lead nowhere" in ran
    assert "spelling" not in ran


ITALIAN = """name: Italian
common: il, la, di, del, della, che, per, è, al
clause: articolo N, art. N=articolo N
paragraph: comma N
of: del, della
source: codice, legge
naming: di seguito
role: Venditore, Acquirente, Locatore
before subject: Il
decimal mark: comma
number: due=2, tre=3, cinque=5
times: cento=100, mila=1000
money: euro=€
"""
CONTRATTO = """Rossi S.r.l. (di seguito “Venditore”) e Bianchi S.p.A. (di seguito “Acquirente”)
Articolo 1 - Oggetto
Il Venditore vende la macchina (di seguito “Bene”) per 3.500,00 euro (duemilacinquecento euro).
Articolo 2 - Garanzia
(1) Vale l'art. 14 del codice civile per l'Acquirente.
(2) Il Locatore rispetta l'articolo 2, comma 1 e l'articolo 2, comma 5.
Articolo 4 - Foro
"""
WITH_FOLDER = """
import pathlib, sys, stetline_resources as resources
shipped, folder = resources.resource, pathlib.Path(sys.argv[1])
resources.resource = lambda *parts: folder if parts == ("languages",) else shipped(*parts)
import stetline
print(ascii([(each.rule, each.clause) for each in stetline.proofread(sys.argv[2])]))
"""


def test_a_sixth_language_is_one_file(tmp_path):
    folder = shutil.copytree(resource("languages"), tmp_path / "languages")
    (folder / "it.txt").write_text(ITALIAN, encoding="utf-8")
    contract = tmp_path / "contratto.txt"
    contract.write_text(CONTRATTO, encoding="utf-8")
    command = [sys.executable, "-c", WITH_FOLDER, folder, contract]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert ast.literal_eval(printed) == [
        ("unused-term", "Articolo 1"),
        ("amount-mismatch", "Articolo 1"),
        ("party-label", "Articolo 2(2)"),
        ("broken-reference", "Articolo 2(2)"),
        ("numbering", "Articolo 4"),
    ]
