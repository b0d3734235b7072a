import re

import pytest

from stetline.formats.transcripts.reading import read_speech
from tests.formats.transcripts.layouts import (
    DEPOSITION,
    FIRST_PAGE,
    SECOND_PAGE,
    cites,
    numbered,
    places,
    said,
)

TESTIMONY = [
    (None, "BY MS. LEE:"),
    ("Q", "Did you sign the lease that is marked Exhibit A. The one in front of you?"),
    ("A", "Yes, at the start of March, for twenty-five years, as the landlord had asked us to do."),
    (
        "A",
        "It was a long term for so small a shop, and we had some doubts about it at the time "
        "we signed.",
    ),
    (None, "(Exhibit B was marked for identification.)"),
    ("A", "We went ahead with it all the same, since the rent was low."),
    ("MR. McCOY", "Objection. Move to strike."),
    ("Q", "Who held the keys?"),
]
CITES = ["12:1", "12:2–3", "12:4–5", "12:6–7", "12:8–9", "12:10–13:1", "13:2", "13:3"]


def each_line(pattern, replacement, text):
    return re.sub(pattern, replacement, text, flags=re.MULTILINE)


@pytest.mark.parametrize(
    "text",
    [
        DEPOSITION,
        DEPOSITION.replace("\f", ""),
        DEPOSITION.replace("\n\n", "\r\n"),
        DEPOSITION.replace("Q.  ", "Q   ").replace("A.   ", "A    "),
        DEPOSITION.replace("   ", "· ·"),
        f"0012\n{FIRST_PAGE}0013\n{SECOND_PAGE}",
        f"12\n{FIRST_PAGE}13\n{SECOND_PAGE}",
        f"{FIRST_PAGE}Page 12\n{SECOND_PAGE}Page 13\n",
        f"{FIRST_PAGE}   12\n\f{SECOND_PAGE}   13\n\f",
        f"{FIRST_PAGE}Page 13\n{SECOND_PAGE}",
        f"LEE - DIRECT    12\n{FIRST_PAGE}LEE - DIRECT    13\n{SECOND_PAGE}",
        f"00012:01{FIRST_PAGE[2:]}00013:01{SECOND_PAGE[2:]}".replace("\n ", "\n      0").replace(
            "\n10", "\n      10"
        ),
    ],
    ids=range(12),
)
def test_speakers_and_cites_in_each_page_layout(text):
    assert said(text) == TESTIMONY
    assert cites(text) == CITES
    assert read_speech(text).notices == ()


@pytest.mark.parametrize(
    "stamped", [r"09:15:02 \1\2", r"\1  09:15:02\2", r"\1\2     09:15:02", r"09:15AM  \1\2"]
)
def test_a_video_depositions_times_are_no_part_of_its_words(stamped):
    text = each_line(r"^([ \d]\d)(   .*)", stamped, DEPOSITION)
    assert said(text) == TESTIMONY
    assert places(text)[0].start // 60 == 9 * 60 + 15


def test_text_from_a_pdf_with_no_indents():
    text = each_line(r"^ +| (?= )", "", DEPOSITION)
    assert [words for _, words in said(text)][:2] == [words for _, words in TESTIMONY[:2]]
    assert said(text)[-2:] == TESTIMONY[-2:]
    assert cites(text)[-2:] == CITES[-2:]


def test_page_26_is_not_line_26_and_empty_lines_are_not_pages():
    page = numbered("     Q.   Is that so?", "     A.   It is.", *[""] * 23)
    assert cites(f"25\n{page}26\n{page}") == ["25:1", "25:2", "26:1", "26:2"]


def test_a_spoken_number_at_the_start_of_a_line_stays():
    text = numbered("     Q.   How many?", "     A.   We had", "3 of them, or", "12", first=7)
    assert said(text) == [("Q", "How many?"), ("A", "We had 3 of them, or 12")]


def test_pages_without_numbers_say_that_the_cites_are_counted():
    assert "cites count them from 1" in read_speech(FIRST_PAGE + SECOND_PAGE).notices[0]


def test_pages_without_line_numbers_are_cited_by_page():
    lines = "   and so the matter went on for a good while longer than\n" * 8
    text = f"{'':40}4\n{'':12}THE COURT:  It began\n{lines}{'':40}5\n   President: it ended.\n"
    ((speaker, words),) = said(text)
    assert speaker == "THE COURT"
    assert words.endswith("longer than President: it ended.")
    assert cites(text) == ["pp. 4–5"]


def test_a_printed_otter_transcript_loses_its_page_furniture_and_keeps_its_headers():
    page = "Lease call\nSpeaker 1  {0}:01\nIs it {1}?\nSpeaker 2  {0}:09\nIt is {1}.\n- {0} -\n"
    text = "\f".join(page.format(*each) for each in enumerate(("red", "green", "blue"), 1))
    assert said(text)[1:3] == [("Speaker 2", "It is red."), ("Speaker 1", "Is it green?")]
    assert len(said(text)) == 6


def test_a_spoken_time_at_the_end_of_a_line_stays():
    assert said(numbered("Q.   When?", "A.   It was at  10:15", "or so."))[1] == (
        "A",
        "It was at 10:15 or so.",
    )


def test_numbers_spoken_on_lines_of_their_own_are_no_pages():
    text = "We go on.\n" * 9 + "1\n" + "We go on.\n" * 9 + "2\n"
    assert said(text) == [(None, " ".join(text.split()))]
