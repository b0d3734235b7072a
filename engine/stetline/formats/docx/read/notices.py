"""What the user should know about a file that was read, in whole sentences."""

from collections import Counter
from enum import Enum


class Notice(Enum):
    """Each is worded for one, and for several."""

    ACCEPTED = (
        "It is read as it would stand with its 1 tracked change accepted.",
        "It is read as it would stand with its {} tracked changes accepted.",
    )
    REJECTED = (
        "It is read as it would stand with its 1 tracked change rejected.",
        "It is read as it would stand with its {} tracked changes rejected.",
    )
    HIDDEN = ("It holds hidden text, which was read and is marked as hidden.",) * 2
    IMPORTED = (
        "It holds 1 imported passage whose words were not read. "
        "Open and save the file in Word to have them read.",
        "It holds {} imported passages whose words were not read. "
        "Open and save the file in Word to have them read.",
    )
    EMBEDDED = (
        "It holds 1 embedded file, which was taken as a whole and not read word by word.",
        "It holds {} embedded files, which were taken as wholes and not read word by word.",
    )
    SUBDOCUMENT = (
        "It links to 1 subdocument, which was not opened or read.",
        "It links to {} subdocuments, which were not opened or read.",
    )
    INLINE_NUMBER = (
        "It holds 1 number that a LISTNUM or AUTONUM field makes, whose value is not shown.",
        "It holds {} numbers that LISTNUM or AUTONUM fields make, whose values are not shown.",
    )
    MISSING_NOTE = (
        "It refers to 1 footnote or endnote that is missing from the file.",
        "It refers to {} footnotes or endnotes that are missing from the file.",
    )
    MISSING_HEADER = (
        "It refers to 1 header or footer that is missing from the file.",
        "It refers to {} headers or footers that are missing from the file.",
    )


def sentences(counts: Counter[Notice]) -> tuple[str, ...]:
    return tuple(
        notice.value[counts[notice] > 1].format(f"{counts[notice]:,}")
        for notice in Notice
        if counts[notice]
    )
