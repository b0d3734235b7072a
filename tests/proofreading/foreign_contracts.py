"""One sound contract in each of several languages and house styles."""

# ruff: noqa: E501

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
