"""Finds the names in quotation marks, any of which may be a term that is being defined."""

from collections.abc import Iterator

import regex

MOST_ALIASES = 9  # more names in a row are a list of examples

MEANS = r"(?:(?:shall|will)\s+)?(?:means?|ha(?:s|ve)\s+the\s+(?:\w+\s+)?meanings?)\b"
QUOTED = regex.compile(
    rf"""(?<![\w.,)]) (?:
            (?:[“"]|''|``)\s? (?:Th(?:e|is)\ (?=\p{{Lu}}))?
            (?P<name>[\w$][^“”"]{{0,90}}?) [\s,.;:]{{0,9}} (?:[”"“]|'')(?!\w\w)
          | [‘'`] (?P<name>\p{{Lu}}[^‘“”"]{{0,60}}?) [,.;:]? [’'](?!\w)
        )
        # One whose closing mark was lost still defines its term.
      | [“"] (?P<name>\p{{Lu}}[\w-]*(?:\ \p{{Lu}}[\w-]*){{0,5}}) (?=\s+{MEANS}|\))""",
    regex.VERBOSE,
)
_HAS_QUOTES = regex.compile("[“\"‘`]|(?<!\\w)'")
_JOINED = regex.compile(r",?\s*(?:(?:\(?or|and|and/or|/)\s*)?(?:(?:the|an?)\s+)?")


def quoted_names(text: str) -> Iterator[regex.Match[str]]:
    return QUOTED.finditer(text) if _HAS_QUOTES.search(text) else iter(())


def name_groups(text: str) -> list[list[regex.Match[str]]]:
    """Names that stand together share a definition: “Notes” or “Note” means."""
    groups: list[list[regex.Match[str]]] = []
    for match in quoted_names(text):
        if groups and _JOINED.fullmatch(text, groups[-1][-1].end(), match.start()):
            groups[-1].append(match)
        else:
            groups.append([match])
    return [group for group in groups if len(group) <= MOST_ALIASES]
