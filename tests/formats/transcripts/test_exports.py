"""What other programs' exports and web pages do that the usual layouts do not."""

import json

import pytest

from stetline.document.errors import FileError
from stetline.formats.transcripts.reading import (
    read_piped,
    read_speech,
    read_transcript,
)
from stetline.formats.transcripts.testimony.sorting import WORD_INDEX
from tests.formats.transcripts.layouts import DEPOSITION, cites, numbered, places, said

INDEX = """\
A                 asked 12:5        10 12:4 13:1
about (2) 12:7    at 12:4,7         11 12:9
  13:2            B                 12 13:3
ahead 12:10       bank 12:2;13:1    keys 13:3
"""


def srt(*cues):
    timed = "{0}\n00:00:{0:02},000 --> 00:00:{1:02},000\n{2}\n\n"
    return "".join(timed.format(n, n + 1, cue) for n, cue in enumerate(cues, 1))


@pytest.mark.parametrize("head", ["", "\f", "\n   Page 1\nWORD INDEX\n", "\fLee v. Acme  Page 1\n"])
@pytest.mark.parametrize("length", [1, 30])
def test_a_word_index_is_left_out_with_a_notice(head, length):
    text = DEPOSITION + head + INDEX * length
    assert (said(text), cites(text)) == (said(DEPOSITION), cites(DEPOSITION))
    assert read_speech(text).notices == (WORD_INDEX,)


def test_words_about_times_after_the_last_numbered_line_are_no_index():
    errata = "The witness asks that the time on this page be 10:15 instead.\n" * 12
    text = numbered(*["     Q.   When?", "     A.   Late."] * 12) + errata
    assert " ".join(words for _, words in said(text)).count("10:15") == 12


@pytest.mark.parametrize(
    "name", ["+1 415 555 0100", "1415***0100", "Bob Ray | Baker & Hart LLP | New York Office"]
)
def test_a_callers_words_are_not_put_in_the_last_speakers_mouth(name):
    assert said(srt("Ann Lee: Who is there?", f"{name}: I am.", "Ann Lee: Good."))[1] == (
        name,
        "I am.",
    )


@pytest.mark.parametrize("between", ["", "\n"])
def test_youtubes_spelled_times_are_not_words(between):
    rows = [("0:03", "3 seconds", "we signed in"), ("1:07", "1 minute, 7 seconds", "the spring")]
    text = "\n".join(map(between.join, rows))
    assert said(text) == [(None, "we signed in the spring")]
    assert places(text)[0].start == 3


def test_a_length_of_time_that_was_spoken_stays():
    assert said("0:03\nit took\n0:05\n30 seconds\n") == [(None, "it took 30 seconds")]


def test_text_copied_from_teams():
    turn = "{0}\n{1}\n0 minutes {2} seconds0:{2}\n{1} 0 minutes {2} seconds\n{3}\n"
    text = turn.format("AL", "Ann Lee", 10, "We signed.") + turn.format("B", "Bob", 15, "When?")
    assert said(text) == [("Ann Lee", "We signed."), ("Bob", "When?")]
    assert [place.start for place in places(text)] == [10, 15]


def test_whispers_underlined_words_come_once_but_what_was_said_twice_stays():
    text = srt("<u>We</u> paid.", "We paid.", "We <u>paid.</u>", "<u>No.</u>", "<u>No.</u>")
    assert said(text) == [(None, "We paid. No. No.")]
    assert read_speech(text).passages[0].cues[0][3:5] == (1, 4)


@pytest.mark.parametrize(
    "text",
    [
        "[1.00s -> 2.50s]  We paid,\n[2.50s -> 4.00s]  late.\n",
        '{"start": 1, "end": 2, "text": "We paid,"}\n{"start": 2, "end": 4, "text": "late."}\n',
        'Start Time,End Time,Transcript\n00:00:01,00:00:02,"We paid,"\n00:00:02,00:00:04,late.\n',
        'start,end,text\n1,2,"We\npaid,"\n2,4,late.\n',
    ],
)
def test_other_recognisers_segments(text):
    assert said(text) == [(None, "We paid, late.")]
    assert places(text) == [(1, 4, None)]
    assert read_speech(text).notices == ()


def test_an_unclosed_quotation_mark_does_not_swallow_the_next_row():
    assert said('start,end,text\n1,2,a 5" pipe\n2,4,a 6" one\n') == [(None, 'a 5" pipe a 6" one')]


def test_utterances_keep_their_speakers_and_count_in_milliseconds():
    turns = [
        {"speaker": "A", "start": 250, "end": 900, "text": "Ready?"},
        {"speaker": "B", "start": 1250, "end": 1900, "text": "Yes."},
    ]
    text = json.dumps({"text": "Ready? Yes.", "utterances": turns})
    assert said(text) == [("A", "Ready?"), ("B", "Yes.")]
    assert places(text)[1] == (1.25, 1.9, None)


def test_an_arrow_in_the_words_is_no_broken_cue():
    assert said(srt("It went from 5 --> 6.")) == [(None, "It went from 5 --> 6.")]


def test_a_broken_time_with_a_short_arrow_is_no_words():
    text = "WEBVTT\n\n00:01.000 --> 00:02.000\nKept.\n\n00:04.000 -> 00:0x.000\nAlso kept.\n"
    assert said(text) == [(None, "Kept. Also kept.")]
    assert "line 6" in read_speech(text).notices[0]


def test_nobody_says_that_the_meeting_ended():
    text = "Ann: Ready?\nBob: Yes.\nMeeting ended after 00:06:11\n"
    assert said(text)[1:] == [("Bob", "Yes."), (None, "Meeting ended after 00:06:11")]


def test_xml_captions_are_refused_in_a_line():
    with pytest.raises(FileError, match=r"Export the transcript as VTT"):
        read_speech('<?xml version="1.0"?><tt><body><p begin="1s">Hello</p></body></tt>')


@pytest.mark.parametrize(("encoding", "notices"), [("cp1252", 1), ("utf-8", 0), ("utf-16", 0)])
def test_a_guessed_code_page_gets_a_notice(tmp_path, encoding, notices):
    data, path = "We met at the café.".encode(encoding), tmp_path / "call.txt"
    path.write_bytes(data)
    for speech in (read_transcript(path), read_piped(data, "Standard input")):
        assert speech.passages[0].text == "We met at the café."
        assert ["Windows-1252" in notice for notice in speech.notices] == [True] * notices
