import json

import pytest

from stetline.document.errors import FileError
from stetline.formats.transcripts.reading import read_speech
from tests.formats.transcripts import layouts
from tests.formats.transcripts.layouts import places, said

LEASE = "We signed the lease in March, and the keys came in April."


def vtt(*cues):
    timed = (f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{cue}\n" for n, cue in enumerate(cues))
    return "\n".join(["WEBVTT\n", *timed])


def test_zoom_names_become_speakers_and_a_pause_breaks_nothing():
    assert said(layouts.ZOOM) == [("Ann Lee (Acme)", LEASE), ("bob's iPad", "Who held them?")]
    assert places(layouts.ZOOM) == [(1, 12, None), (12.5, 14, None)]


def test_a_zoom_name_may_be_an_everyday_word():
    assert said(vtt("Ann: Ready?", "He Wei: Yes."))[1] == ("He Wei", "Yes.")


def test_teams_voices_become_speakers():
    assert said(layouts.TEAMS) == [("Lee, Ann", LEASE), ("Bob & Co", "Who held them?")]


def test_a_cue_without_a_voice_is_not_put_in_the_last_speakers_mouth():
    voiced = [f"<v Ann>Sentence {n}.</v>" for n in range(5)]
    assert said(vtt(*voiced, "I object."))[-1] == (None, "I object.")


def test_webex_names_the_speaker_in_the_cues_id():
    text = 'WEBVTT\n\n1 "Ann Lee" (4021)\n00:00:01.000 --> 00:00:02.000\nWe signed.\n'
    assert said(text) == [("Ann Lee", "We signed.")]


def test_rolling_captions_give_each_line_once_but_keep_what_was_said_twice():
    assert said(layouts.YOUTUBE) == [(None, "we signed the lease no no no no")]


def test_rolling_captions_without_word_times():
    assert said(vtt("one", "one\ntwo", "two\nthree", "three\nfour")) == [
        (None, "one two three four")
    ]


def test_a_repeated_cue_is_kept_where_captions_do_not_roll():
    assert said(vtt("In favour?", "Aye.", "Aye.", "Aye.")) == [(None, "In favour? Aye. Aye. Aye.")]


def test_chevrons_and_dashes_change_the_speaker():
    turns = [(None, "Ready?"), (None, "Yes."), (None, "Good.")]
    assert said(vtt("&gt;&gt; Ready? &gt;&gt; Yes.", "&gt;&gt; Good.")) == turns
    assert said(vtt("- Ready?\n- Yes.", "-Good.")) == turns


def test_a_colon_in_speech_names_nobody():
    cues = ("The rule is this: pay first.", "Note: it is late.", "So we waited", "- and waited.")
    assert said(vtt(*cues)) == [(None, " ".join(cues))]


def test_srt_loses_its_markup_and_keeps_a_spoken_number():
    words = "We signed the lease in <inaudible> 2019 and the keys came."
    assert said(layouts.SRT) == [(None, words)]
    assert said(layouts.SRT.replace("\n\n", "\n")) == [(None, words)]
    assert said(layouts.SRT.replace("\n", "\n\n")) == [(None, words)]


@pytest.mark.parametrize(
    "timing",
    [
        "00:00:3x,000 --> 00:00:34,000",
        "00:00:30,000 --> 00:00:3S,000 X1:40 X2:600",
        "OO:OO:30,000-->00;00;34,000",
        "00:00:30,000 - 00:00:34,000",
        "00:00:30,000 --> 00:00:94,000",
        "00:00:30,000 -->",
        "--> 00:00:34,000",
        "soon --> 00:00:34,000",
        "00:00:30,000",
        "-->",
        "",
    ],
)
def test_a_cue_with_a_bad_time_keeps_its_words(timing):
    speech = read_speech(layouts.SRT.replace("00:00:30,000 --> 00:00:34,000", timing))
    (passage,) = speech.passages
    assert passage.text == "We signed the lease in <inaudible> 2019 and the keys came."
    assert [cue.start for cue in passage.cues] == [1, 1, None, 34]
    assert speech.notices == (
        "1 cue has no time that can be read, so the words are kept without one: "
        f"line {7 if timing else 8}.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "1\n00:00:0l,000 --> 00:00:02,000\nWe signed.\n\n2\n-->\nThey came.\n",
        "1\nWe signed.\n\n2\n00:00:02,000 --> 00:00:03,000\nThey came.\n",
        "1\n\nWe signed.\n\n2\n00:00:02,000 --> 00:00:03,000\nThey came.\n",
        "WEBVTT\n\nWe signed.\n\n00:02.000 --> 00:03.000\nThey came.\n",
        "WEBVTT\n\n00:01.000 --> 00:0x.000 align:start\nWe signed.\nThey came.\n",
        "[00:01.000 --> 00:0Z.000]  We signed.\n[00:02.000 --> 00:03.000]  They came.\n",
        "[00:01.000 --> 00:02.000]\nWe signed.\n[ --> ]  They came.\n",
        "0:00:01.000,0:00:0Z.000\nWe signed.\n\n0:00:02.000,0:00:03.000\nThey came.\n",
        "start,end,text\n1OOO,2000,We signed.\n2000,3000,They came.\n",
        "start,end,text\n,,We signed.\n2000,3000,They came.\n",
        "start\tend\ttext\n2000\tWe signed.\n2000\t3000\tThey came.\n",
        "start\tend\ttext\nWe signed.\n2000\t3000\tThey came.\n",
    ],
)
def test_every_timed_layout_keeps_the_words_of_a_bad_time(text):
    assert said(text) == [(None, "We signed. They came.")]
    assert "kept without one" in read_speech(text).notices[0]


def test_a_cue_with_a_bad_time_keeps_its_speaker():
    text = vtt("<v Ann>Ready?", "<v Bob>At 10:30, yes.").replace("00:01.000 -->", "00:0I.000 -->")
    assert said(text) == [("Ann", "Ready?"), ("Bob", "At 10:30, yes.")]


@pytest.mark.parametrize(
    "text",
    [
        "[00:01.000 --> 00:02.000]  We signed.\n[00:02.000 --> 00:03.000]  They came.\n",
        "[00:01.000 --> 00:03.000]  \x1b[38;5;71mWe signed.\x1b[0m They came.\0\n",
        "start\tend\ttext\n1000.0\t3,000\tWe signed. They came.\n",
        "start\tend\ttext\n00:00:01,000\t00:00:03,000\tWe signed. They came.\n",
        '```json\n[{"start": 1, "end": 3, "text": "We signed. They came."}]\n```\n',
        "0:00:01.000,0:00:02.000\nWe signed.\n\n0:00:02.000,0:00:03.000\nThey came.\n",
        'start,end,text\n1000,2000,"We signed."\n2000,3000,"They came."\n',
        "Call\n\nStart;End;Text\n1,0;2,0;We signed.\n2,0;3,0;They came.\n",
        '[{"text": "We signed. They came.", "start": 1, "duration": 2}]',
        '{"chunks": [{"timestamp": [1.0, 3.0], "text": " We signed. They came."}]}',
        '{"transcription": [{"offsets": {"from": 1000, "to": 3000},'
        ' "text": "We signed. They came."}]}',
    ],
)
def test_other_recognisers_layouts(text):
    assert said(text) == [(None, "We signed. They came.")]
    assert places(text) == [(1, 3, None)]


def test_whisper_json_times_each_word_where_it_can():
    (passage,) = read_speech(layouts.WHISPER_JSON).passages
    assert passage.text == "We signed. The keys came."
    assert passage.time_at(passage.text.index("The")) == 7


def test_a_bad_cue_with_no_number_keeps_its_words_too():
    speech = read_speech(vtt("One.", "Two.", "Three.").replace("00:01.000 -->", "not a time -->"))
    assert [passage.text for passage in speech.passages] == ["One. Two. Three."]
    assert "line 6" in speech.notices[0]


def test_a_name_on_a_line_of_its_own_must_come_again():
    cue = "0:00:01.000,0:00:02.000\n{}\n\n"
    assert said(cue.format("(Ann Lee)\nWe paid.") * 2) == [("Ann Lee", "We paid. We paid.")]
    assert said(cue.format("Good Morning\nall.")) == [(None, "Good Morning all.")]


def test_json_speakers_and_bad_segments():
    segments = [{"text": "Ready?", "speaker": "SPEAKER_00"}, 7, {"text": "Yes.", "speaker": 1}]
    text = json.dumps({"segments": segments})
    assert said(text) == [("SPEAKER_00", "Ready?"), ("Speaker 1", "Yes.")]
    assert "1 segment has no text" in read_speech(text).notices[0]


@pytest.mark.parametrize(
    ("text", "cause"), [('{"segments": [{"te', "damaged"), ('{"name": 3}', "holds no transcript")]
)
def test_other_json_is_refused(text, cause):
    with pytest.raises(FileError, match=cause):
        read_speech(text)


def test_whisper_tsv_keeps_quotation_marks_and_skips_a_bad_row():
    assert said(layouts.WHISPER_TSV) == [(None, '"Sign it," he said. The keys came.')]
    assert places(layouts.WHISPER_TSV) == [(1, 9.5, None)]
    assert "line 4" in read_speech(f"{layouts.WHISPER_TSV}soon\tlater\tlost\n").notices[0]
