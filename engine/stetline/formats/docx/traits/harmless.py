"""The only things in a Word file that may differ without a change being listed.

A bare name is an element, with all that it holds. "@name" is an attribute of any element,
"element@name" one of that element, and "/name" a part, by the last word of its link's type.
"""

HARMLESS = {
    "Ids, and the record of editing sessions": """
        id @id @paraId @textId @anchorId @editId @spid @gfxdata docPr@name cNvPr@name @ShapeID
        @ObjectID @rsidR @rsidRPr @rsidRDefault @rsidP @rsidDel @rsidTr @rsidSect rsid rsids
        docId nsid tmpl @tplc @tentative divId creationId axId crossAx uniqueId @Ignorable
        @Unid shapeDefaults hdrShapeDefaults""",
    "Proofing, and its language": """
        lang noProof proofErr proofState activeWritingStyle hideSpellingErrors
        hideGrammaticalErrors themeFontLang smartTag smartTagPr smartTagType
        /intelligence""",
    "What Word works out afresh": """
        lastRenderedPageBreak cnfStyle effectExtent @hint useLocalDpi @cstate
        pgSz@code pgSz@orient""",
    "Marks that show nothing, unless a reference leads to them": """
        bookmarkStart bookmarkEnd permStart permEnd customXml customXmlPr @history""",
    "The names and prompts of content controls and form fields": """
        alias tag placeholder showingPlcHdr docPartObj docPartList richText text sdtEndPr
        appearance name enabled calcOnExit /glossaryDocument""",
    "Comments and tracked changes, which are reported apart": """
        commentRangeStart commentRangeEnd commentReference annotationRef /comments /people
        /commentsExtended /commentsIds /commentsExtensible /documenttasks trackRevisions
        doNotTrackMoves doNotTrackFormatting
        moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd
        customXmlInsRangeStart customXmlInsRangeEnd customXmlDelRangeStart customXmlDelRangeEnd
        customXmlMoveFromRangeStart customXmlMoveFromRangeEnd customXmlMoveToRangeStart
        customXmlMoveToRangeEnd""",
    "Document properties and stored data, unless the text is bound to them": """
        /core-properties /extended-properties /custom-properties /thumbnail /customXml
        /classificationlabels dataBinding removePersonalInformation removeDateAndTime
        attachedSchema""",
    "Preferences for editing and saving": """
        zoom view attachedTemplate stylePaneFormatFilter stylePaneSortMethod decimalSymbol
        listSeparator defaultImageDpi doNotAutoCompressPictures chartTrackingRefBased
        embedSystemFonts embedTrueTypeFonts saveSubsetFonts savePreviewPicture
        doNotIncludeSubdocsInStats drawingGridHorizontalSpacing drawingGridVerticalSpacing
        displayHorizontalDrawingGridEvery displayVerticalDrawingGridEvery
        cNvGraphicFramePr cNvPicPr cNvSpPr
        cNvCnPr lock @locked @bwMode
        hiddenLine hiddenFill hiddenEffects @connectlocs @connectangles @connecttype
        @detectmouseclick doNotDisplayPageBoundaries doNotUseMarginsForDrawingGridOrigin
        defaultTableStyle doNotEmbedSmartTags uiCompat97To2003 doNotShadeFormData useFELayout
        autoFormatOverride doNotValidateAgainstSchema saveInvalidXml ignoreMixedContent
        doNotDemarcateInvalidXml alwaysShowPlaceholderText /webextensiontaskpanes
        /webSettings /printerSettings /keyMapCustomizations""",
    "How spaces are stored, where none is lost": "t@space instrText@space",
    "Copies for older versions of Word": "/stylesWithEffects shapetype",
}
HARMLESS_NAMES = frozenset(name for names in HARMLESS.values() for name in names.split())


def is_harmless_attribute(element: str, attribute: str) -> bool:
    return f"@{attribute}" in HARMLESS_NAMES or f"{element}@{attribute}" in HARMLESS_NAMES
