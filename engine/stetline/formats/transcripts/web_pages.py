"""Transcripts copied from YouTube's and Teams' pages, which bring labels for screen readers.

A label spells out the time beside it. Words that spell any other time were spoken, and stay.
"""

import re

from stetline.formats.transcripts.clock import seconds

_CLOCK = r"(?:\d{1,2}:)?\d{1,2}:[0-5]\d"
_PART = r"\d{1,2} (?:hour|minute|second)s?"
_SPELLED = rf"{_PART}(?:,? {_PART}){{0,2}}"
_YOUTUBE = re.compile(rf"^(?P<clock>{_CLOCK})\n?(?P<spelled>{_SPELLED})\n?", re.MULTILINE)
# Initials stand in for the speaker's picture.
_TEAMS = re.compile(
    rf"^(?:[A-Z]{{1,2}}\n+)?(?P<name>.{{1,80}})\n+(?P<spelled>{_SPELLED})\n?(?P<clock>{_CLOCK})$",
    re.MULTILINE,
)
_TEAMS_ENTRY = re.compile(rf"(.{{1,80}}?) {_SPELLED}")  # above each of a speaker's entries
_UNITS = {"hour": 3600, "minute": 60, "second": 1}


def without_spelled_times(lines: list[str]) -> list[str]:
    text = "\n".join(lines)
    if "second" not in text:
        return lines
    names = {found["name"] for found in _TEAMS.finditer(text)}
    text = _YOUTUBE.sub(lambda found: _if_agreed(found, f"{found['clock']}\n"), text)
    text = _TEAMS.sub(lambda found: _if_agreed(found, f"{found['name']}  {found['clock']}"), text)
    return [
        line
        for line in text.split("\n")
        if not (names and (entry := _TEAMS_ENTRY.fullmatch(line)) and entry[1] in names)
    ]


def _if_agreed(found: re.Match[str], plain: str) -> str:
    parts = re.findall(r"(\d+) (hour|minute|second)", found["spelled"])
    spelled = sum(int(count) * _UNITS[unit] for count, unit in parts)
    return plain if spelled == seconds(found["clock"]) else found[0]
