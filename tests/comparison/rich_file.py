"""A small Word file with something of every kind in it, all of it in effect."""

from tests.docx_builder import (
    abstract_list,
    cell,
    docx_parts,
    field,
    footnote,
    list_instance,
    list_level,
    para,
    picture,
    row,
    run,
    style,
    table,
    val,
)

CHARACTERS = (
    '<w:rFonts w:ascii="Arial" w:hAnsi="Arial"/><w:b/><w:color w:val="203040"/>'
    '<w:spacing w:val="20"/><w:w w:val="90"/><w:kern w:val="28"/><w:position w:val="2"/>'
    '<w:sz w:val="24"/><w:u w:val="double" w:color="FF0000"/>'
    '<w:bdr w:val="single" w:sz="4"/><w:shd w:val="pct10" w:color="00FF00" w:fill="EEEEEE"/>'
    '<w:lang w:val="en-GB"/><x:glitter x:much="7"/>'
)
PARAGRAPH = (
    '<w:keepNext/><w:framePr w:w="4000" w:x="300" w:hAnchor="page"/>'
    '<w:pBdr><w:top w:val="single" w:sz="4" w:space="1"/></w:pBdr>'
    '<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="4000"/></w:tabs>'
    '<w:spacing w:before="120" w:line="300" w:lineRule="exact"/>'
    '<w:ind w:left="720" w:right="360" w:hanging="360"/><w:jc w:val="center"/>'
)
DRAWING = picture("a plan").replace(
    "<wp:inline>",
    '<wp:inline distT="114300"><wp:extent cx="2000000" cy="1000000"/>'
    '<wp:docPr id="4" name="Plan" descr="The site"/><a:srcRect l="10000"/>'
    '<a:xfrm rot="60000"/><a:ln w="25400"><a:solidFill><a:srgbClr val="FF0000"/></a:solidFill>'
    "</a:ln>",
)
OUTLINE = run(
    '<w:pict><v:oval style="margin-left:20pt;width:150pt" filled="f" strokecolor="red"/></w:pict>'
)
EQUATION = (
    '<m:oMath><m:f><m:fPr><m:type m:val="lin"/></m:fPr><m:num><m:r><w:rPr><w:strike/></w:rPr>'
    "<m:t>a</m:t></m:r></m:num><m:den><m:r><m:t>b</m:t></m:r></m:den></m:f></m:oMath>"
)
CONTROL = (
    '<w:sdt><w:sdtPr><w:id w:val="9"/><w:alias w:val="Day"/><w:lock w:val="contentLocked"/>'
    '<w:date><w:dateFormat w:val="d MMMM"/></w:date></w:sdtPr>'
    f"<w:sdtContent>{run('1 May')}</w:sdtContent></w:sdt>"
)
TABLE = table(
    row(
        cell(
            "Fee",
            properties='<w:tcW w:w="3000"/><w:shd w:fill="DDDDDD"/><w:vAlign w:val="bottom"/>',
        ),
        cell("$900", properties='<w:tcMar><w:left w:w="300"/></w:tcMar><w:noWrap/>'),
        properties='<w:cantSplit/><w:trHeight w:val="400" w:hRule="exact"/>',
    ),
    properties=val("tblStyle", "Fees") + '<w:tblInd w:w="200"/><w:tblLayout w:type="fixed"/>',
)
SECTION = (
    '<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:left="1440"/>'
    '<w:pgNumType w:start="3"/><w:cols w:num="2"/>'
    '<w:footnotePr><w:numFmt w:val="lowerLetter"/></w:footnotePr>'
)


def rich_parts():
    marked = f'<w:bookmarkStart w:id="1" w:name="_Ref1"/>{run("Term")}<w:bookmarkEnd w:id="1"/>'
    return docx_parts(
        para(marked, level=1),
        para(run("Café\tnot", CHARACTERS), "due", footnote("Or later."), properties=PARAGRAPH),
        para(
            "See",
            field("REF _Ref1 \\r", "1"),
            "on",
            field('DATE \\@ "d MMMM"', "2 May"),
            style="Clause",
        ),
        para(
            DRAWING,
            OUTLINE,
            EQUATION,
            CONTROL,
            f'<w:hyperlink w:anchor="_Ref1">{run("Top")}</w:hyperlink>',
        ),
        TABLE,
        header=para(run("Draft", val("w", 80))),
        section=SECTION,
        styles='<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="22"/></w:rPr></w:rPrDefault>'
        '<w:pPrDefault><w:pPr><w:spacing w:after="160"/></w:pPr></w:pPrDefault></w:docDefaults>'
        + style("Clause", paragraph="<w:keepLines/>", characters=val("spacing", 10))
        + '<w:style w:type="table" w:styleId="Fees"><w:rPr><w:w w:val="95"/></w:rPr><w:tblPr>'
        '<w:tblBorders><w:top w:val="single"/></w:tblBorders></w:tblPr></w:style>',
        numbering=abstract_list(
            1,
            list_level(
                1, "%2.", "upperRoman", more=val("suff", "space") + "<w:rPr><w:i/></w:rPr>", start=4
            ),
        )
        + list_instance(1, 1),
        settings='<w:zoom w:percent="100"/><w:updateFields/><w:defaultTabStop w:val="500"/>',
    )
