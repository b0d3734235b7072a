"""Whether a citation leads into a document that is named earlier in its sentence."""

import regex

REACH = 160  # characters before a citation

_KINDS = (
    "agreement|contract|deed|lease|licen[cs]e|indenture|policy|charter|by-?laws|tariff|manual"
    "|standard|code|act|regulations|rules|articles of association|bye-?laws|convention|treaty"
    "|directive|ordinance|statute|conveyance|mortgage|handbook|guide|general (?:terms|conditions)"
    "|nda|msa|letter|debenture|guarantee|promissory note|purchase order|statement of work"
)
# “that lease”, “the Credit Agreement”, “their warehouse lease”; but “the Agreement” is this one.
_DOCUMENT = regex.compile(
    rf"""\b(?i:(?P<own>this|these)|the|that|those|such|said|an?|their|its|\w+[’']s)\s
         (?P<title>(?:(?!(?i:this|these|the)\b)[\w’'-]+\s){{0,4}}?) (?P<kind>(?i:{_KINDS}))\b""",
    regex.VERBOSE,
)
# “the GDPR, Article 28.3”, “IEEE Std 802.3, clause 4.2”
_DESIGNATION = regex.compile(
    r"""\b\p{Ll}+\s\p{Lu}{3,6} (?:\s(?:Std\.?|Issue|Edition|[Vv]ersion|Rev\.?|Part)\s[\w.]{1,8})?
        (?:(?<=\d)|(?<=\bthe\s\w+)),\s+$
      | \b(?<!(?i:this|these)\s(?:\p{Lu}\w+\s)*)
        (?: Bye?-?laws | Guide(?:lines)? | Manual | Handbook | Standards? | Convention | Ordinance
          | (?:Document|Eurocode|Specification|(?!USD|GBP|EUR)\p{Lu}{3,5})
            \s(?:\p{Lu}|\d[\d.-]{0,8}) )
        ,\s+$
      | \b(?:its|whose|their)\s\w+\s[\w.()]+\s(?:and|or)\s+$""",
    regex.VERBOSE | regex.REVERSE,
)
_POINTS_BACK = regex.compile(
    r"\S+\s+\S+\s+(?:of\s+which|there(?!\s+(?:is|are|shall|will))"
    r"|(?:\w+\s+){0,2}(?:of|in|from)\s+it)\b"
)
_SENTENCE_END = regex.compile(r"[.;]\s+(?!\d)", regex.REVERSE)
_LEADS_FROM = regex.compile(r"\b(?i:under|in|of)\s+$", regex.REVERSE)
# What ties the citation to the document: “the Lease (see clause 6.2)”, “…, in particular clause”.
_TIE = regex.compile(
    r"""(?: \( | \b(?: including | (?:in\s+)?particular(?:ly)? | especially | specifically | notably
                     | namely | see | at | where | in\s+which | of\s+which | other\s+than | except
                     | save\s+for | apart\s+from | excluding )
            (?:,?\s+without\s+limitation | ,?\s+but\s+not\s+limited\s+to)? ,?\s+ )$""",
    regex.VERBOSE | regex.REVERSE,
)
_DESCRIPTION = regex.compile(
    r"[\s,(]*(?:(?:dated|of|between|with|made|signed|(?:terms\s)?appl(?:y|ies)|continues"
    r"|remains|survives|stays|stands|is\s(?:unaffected|unchanged|not\saffected))"
    r"\b.{0,70}|and|or|but)?"
)
_DATED = regex.compile(r"(?:\s(?:dated|of|between|with|made|signed)\b(?:[^,]|,\s\d{4}){0,70})?")


def follows_another_document(text: str, start: int, own_name: str) -> bool:
    """Too weak a sign to overrule a clause of that number here, so ask only where there is none."""
    before = text[max(start - REACH, 0) : start]
    if end := _SENTENCE_END.search(before):
        before = before[end.end() :]
    if _DESIGNATION.search(before):
        return True
    *_, named = None, *_DOCUMENT.finditer(before)
    if named is None or named["own"]:
        return False
    if not named["title"] and named["kind"].lower() == (own_name or "agreement"):
        return False
    if _POINTS_BACK.match(text, start):
        return True
    between = before[named.end() :]
    if tie := _TIE.search(between):
        return bool(_DESCRIPTION.fullmatch(between[: tie.start()].rstrip(" ,(")))
    # “Under the Lease, clause 6.2 requires”
    is_next = between.rstrip().endswith((",", ":")) and _DATED.fullmatch(between.rstrip()[:-1])
    return bool(is_next and _LEADS_FROM.search(before, 0, named.start()))
