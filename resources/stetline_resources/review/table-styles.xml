<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="18"/></w:rPr></w:rPrDefault>
    <w:pPrDefault><w:pPr><w:spacing w:before="40" w:after="40"/></w:pPr></w:pPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>
  <w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:before="0" w:after="120"/></w:pPr><w:rPr><w:b/><w:sz w:val="32"/></w:rPr></w:style>
  <w:style w:type="paragraph" w:styleId="Footer"><w:name w:val="footer"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:jc w:val="right"/></w:pPr><w:rPr><w:color w:val="5D6570"/></w:rPr></w:style>
  <w:style w:type="character" w:styleId="Strong"><w:name w:val="Strong"/><w:rPr><w:b/></w:rPr></w:style>
  <w:style w:type="character" w:styleId="Remark"><w:name w:val="Remark"/><w:rPr><w:color w:val="5D6570"/></w:rPr></w:style>
  <w:style w:type="character" w:styleId="Warning"><w:name w:val="Warning"/><w:rPr><w:b/><w:color w:val="B3261E"/></w:rPr></w:style>
  <w:style w:type="character" w:styleId="Deleted"><w:name w:val="Deleted"/><w:rPr><w:strike/><w:color w:val="B3261E"/></w:rPr></w:style>
  <w:style w:type="character" w:styleId="Inserted"><w:name w:val="Inserted"/><w:rPr><w:color w:val="1252C4"/><w:u w:val="single"/></w:rPr></w:style>
  <w:style w:type="character" w:styleId="Moved"><w:name w:val="Moved"/><w:rPr><w:color w:val="176F3A"/></w:rPr></w:style>
  <w:style w:type="table" w:styleId="Changes"><w:name w:val="Changes"/>
    <w:tblPr>
      <w:tblBorders>
        <w:top w:val="single" w:sz="4" w:color="B8BEC8"/><w:left w:val="single" w:sz="4" w:color="B8BEC8"/>
        <w:bottom w:val="single" w:sz="4" w:color="B8BEC8"/><w:right w:val="single" w:sz="4" w:color="B8BEC8"/>
        <w:insideH w:val="single" w:sz="4" w:color="B8BEC8"/><w:insideV w:val="single" w:sz="4" w:color="B8BEC8"/>
      </w:tblBorders>
      <w:tblCellMar>
        <w:top w:w="30" w:type="dxa"/><w:left w:w="90" w:type="dxa"/>
        <w:bottom w:w="30" w:type="dxa"/><w:right w:w="90" w:type="dxa"/>
      </w:tblCellMar>
    </w:tblPr>
  </w:style>
</w:styles>
