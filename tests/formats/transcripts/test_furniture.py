"""Testimony that looks like a page's furniture is still compared."""

import pytest

from stetline.api.comparing import compare_files
from stetline.api.reading import Pasted
from tests.formats.transcripts.depositions import as_text, full_size, headed, wrapped

LINES = wrapped()


def among(*lines, at=8):
    return full_size([*(LINES * 2)[:at], *lines, *LINES * 2])


def after(*lines):
    return f"{full_size(LINES)}\f" + "\n".join(lines)


def unnumbered(*lines):
    page = ["    THE COURT:  Go on.", "    MR. ADEYEMI:  Thank you.", *LINES]
    return as_text(headed([page, [*page[:5], *lines, *page[5:]], page, page], label="{}"))


def compared(text, old, new):
    return compare_files(*(Pasted(text.replace("@", words)) for words in (old, new)))


CASES = {
    "an answer on the last line": (among("    A.   @", at=24), "004512", "004513"),
    "a code on the last line": (among("    A.  It is marked", " @", at=23), "HT00412", "HT00413"),
    "a list of times": (among("    A.  So.", "Ann @", "Bo 9:45", "Cy 10:15"), "9:30", "9:35"),
    "the word index": (among("    A.  The price", "index", "for @", "rose."), "12/19", "12/20"),
    "errata": (after("ERRATA", *(f"5:{n}  @  typo" for n in range(1, 14))), "yes", "no"),
    "a log": (after("EXHIBIT 4", *(f"{n}:15  Gate @" for n in range(1, 14))), "open", "shut"),
    "times as answers": (among(*["    Q.  When?", "    A.  @"] * 8), "10:30", "11:30"),
    "times on a video": (among(*["    Q.  Stop it at @"] * 8), "10:30:05", "10:31:05"),
    "a time that opens a line": (among("    A.  It said", "@ then."), "10:30:05", "10:31:05"),
    "a figure between lines": (among().replace("\n 8 ", "\n    @\n 8 ", 1), "500", "600"),
    "a figure like a page's": (unnumbered("    A.  It was", "@"), "6", "7"),
    "a figure on a certificate": (after("CERTIFICATE", "Licence", "@", "Reporter"), "447", "448"),
    "words above line 1": (among().replace("6\n 1 ", "6\n  and I @ sign\n 1 "), "did", "do"),
    "answers below the last line": (among().replace("\f", "    A.  @.\n\f"), "Yes", "No"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_change_is_listed(name):
    text, old, new = CASES[name]
    diff = compared(text, old, new)
    assert diff.is_of_transcripts
    assert any(each.old and each.old in old and each.new in new for each in diff.changes)


def test_a_time_that_ends_a_line_is_spoken_if_the_stamps_keep_a_column():
    lines = [f"{line:50}10:00:{at:02}" for at, line in enumerate(LINES)]
    text = full_size([*lines[:8], "    A.  The clock said @", *lines[8:]])
    assert [each.new for each in compared(text, "09:15:00", "09:16:00").changes] == ["16"]


def test_a_head_that_differs_on_a_middle_page_is_quoted():
    pages = full_size(LINES * 7).split("\f")
    days = [4, 5, "@", *range(7, 20)]
    text = "\f".join(f"{page}   Varga, day {day}\n" for page, day in zip(pages, days, strict=False))
    assert "“Varga, day 60”" in compared(text, "6", "60").notices[-1]


def test_numbered_questions_are_not_numbered_lines():
    old, new = (
        "".join(f"{n}  Q. State each payment.\n   A. None.\n" for n in range(first, first + 16))
        for first in (1, 2)
    )
    diff = compare_files(Pasted(old), Pasted(new))
    assert diff.changes
    assert not diff.is_of_transcripts


def test_short_questions_on_a_numbered_page_are_cited():
    text = full_size(["Q.  Did you sign?", "A.  No."] * 5 + ["Q.  Ever?", "A.  @."])
    assert [each.clause for each in compared(text, "Yes", "No").changes] == ["5:12"]
