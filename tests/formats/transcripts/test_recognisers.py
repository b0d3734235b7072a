import json

import pytest

from stetline.formats.transcripts.reading import read_speech

ASKED, ANSWERED = "Did you sign?", "No, I did not."
WORDS = [
    (word, 61.0 + at, 61.5 + at, int(at > 2))
    for at, word in enumerate(f"{ASKED} {ANSWERED}".split())
]
WHOLE = f"{ASKED} {ANSWERED}"


def bare(word):
    return word.strip(",.?").lower()


def items(word_kind, speaker=None):
    """Words and marks apart, as AWS and Speechmatics list them."""
    for word, start, end, who in WORDS:
        guess = {"content": word.strip(",.?")} | ({speaker: f"S{who}"} if speaker else {})
        yield {"type": word_kind, "start_time": start, "end_time": end, "alternatives": [guess]}
        if not word[-1].isalpha():
            yield {"type": "punctuation", "alternatives": [{"content": word[-1]}]}


def google(speaker):
    return [
        {"word": w, "startTime": f"{a}s", "endTime": f"{b}s"}
        | ({speaker: who + 1} if speaker else {})
        for w, a, b, who in WORDS
    ]


def phrase(text, start, **fields):
    times = {"offset": f"PT1M{start}S", "offsetInTicks": (60 + start) * 1e7, "durationInTicks": 3e7}
    return {
        **times,
        **fields,
        "nBest": [{"lexical": text.lower(), "display": text}, {"display": "x"}],
    }


def channel(wanted):
    own = [each for each in WORDS if each[3] == wanted]
    words = [{"word": bare(w), "punctuated_word": w, "start": a, "end": b} for w, a, b, _ in own]
    return {"alternatives": [{"transcript": " ".join(each[0] for each in own), "words": words}]}


LAYOUTS = {
    "WhisperX": {
        "segments": [
            {
                "text": WHOLE,
                "speaker": "S0",
                "words": [
                    {"word": w, "start": a, "end": b, "speaker": f"S{who}"}
                    for w, a, b, who in WORDS
                ],
            }
        ]
    },
    "ElevenLabs": {
        "text": WHOLE,
        "words": [
            {"text": text, "type": kind, "start": a, "end": b, "speaker_id": f"speaker_{who}"}
            for w, a, b, who in WORDS
            for text, kind in ((w, "word"), (" ", "spacing"))
        ],
    },
    "AssemblyAI's words": {
        "text": WHOLE,
        "utterances": None,
        "words": [
            {"text": w, "start": a * 1000, "end": b * 1000, "speaker": "AB"[who]}
            for w, a, b, who in WORDS
        ],
    },
    "AWS, with speakers apart": {
        "results": {
            "transcripts": [{"transcript": WHOLE}],
            "speaker_labels": {
                "segments": [
                    {"start_time": "61.0", "end_time": "63.5", "speaker_label": "spk_0"},
                    {"start_time": "64.0", "end_time": "67.5", "speaker_label": "spk_1"},
                ]
            },
            "items": list(items("pronunciation")),
        }
    },
    "Speechmatics": {"results": list(items("word", "speaker"))},
    "Google": {
        "results": [
            {"alternatives": [{"transcript": WHOLE, "words": google(None)}]},
            {"alternatives": [{"words": google("speakerTag")}]},
        ]
    },
    "Google's batch": {
        "response": {
            "results": {
                "call.wav": {
                    "transcript": {
                        "results": [
                            {
                                "alternatives": [
                                    {"transcript": WHOLE, "words": google("speakerLabel")}
                                ]
                            }
                        ]
                    }
                }
            }
        }
    },
    "IBM": {
        "results": [
            {"final": False, "alternatives": [{"transcript": "did ewe"}]},
            {
                "final": True,
                "alternatives": [
                    {"transcript": WHOLE, "timestamps": [[bare(w), a, b] for w, a, b, _ in WORDS]}
                ],
            },
        ],
        "speaker_labels": [{"from": a, "to": b, "speaker": who} for _, a, b, who in WORDS],
    },
    "Azure": {"recognizedPhrases": [phrase(ASKED, 1, speaker=1), phrase(ANSWERED, 4, speaker=2)]},
    "Azure's channels": {
        "recognizedPhrases": [phrase(ANSWERED, 4, channel=0), phrase(ASKED, 1, channel=1)]
    },
    "Azure's fast": {
        "phrases": [
            {"text": text, "speaker": who, "offsetMilliseconds": at, "durationMilliseconds": 2500}
            for who, (text, at) in enumerate(((ASKED, 61_000), (ANSWERED, 64_000)))
        ]
    },
    "Deepgram's channels": {"results": {"channels": [channel(1), channel(0)]}},
}


def said(record):
    text = record if isinstance(record, str) else json.dumps(record)
    return [(passage.speaker, passage.text) for passage in read_speech(text).passages]


@pytest.mark.parametrize("maker", LAYOUTS)
def test_each_makers_json_gives_the_same_turns(maker):
    speech = read_speech(json.dumps(LAYOUTS[maker]))
    question, answer = speech.passages
    assert (question.text, answer.text, speech.notices) == (ASKED, ANSWERED, ())
    assert len({question.speaker, answer.speaker, None}) == 3
    assert (question.time_at(0), answer.time_at(0)) == (61, 64)


def segment(text, *words):
    listed = [
        {"word": word} | ({"speaker": who, "start": at, "end": at + 1} if who else {})
        for at, (word, who) in enumerate(words)
    ]
    return {"segments": [{"text": text, "speaker": "X", "start": 0, "end": 9, "words": listed}]}


def test_a_figure_that_has_no_speaker_goes_with_its_sentence():
    words = [("Was", "X"), ("it", "X"), ("1990?", None), ("1991,", None), ("sir.", "Y")]
    assert said(segment("Was it 1990? 1991, sir.", *words)) == [
        ("X", "Was it 1990?"),
        ("Y", "1991, sir."),
    ]


def test_the_text_is_kept_where_the_words_spell_it_otherwise():
    words = [("was", "X"), ("it", "X"), ("forty", "X"), ("dollars", "X"), ("never", "Y")]
    assert said(segment("Was it $40? “Never.”", *words)) == [
        ("X", "Was it $40?"),
        ("Y", "“Never.”"),
    ]


def test_chinese_words_get_no_spaces():
    words = [*((letter, "X") for letter in "你签了吗？"), *((letter, "Y") for letter in "没有。")]
    wanted = [("X", "你签了吗？"), ("Y", "没有。")]
    nested = segment("你签了吗？没有。", *words)
    assert said(nested) == said({"words": nested["segments"][0]["words"]}) == wanted


def test_words_that_the_recogniser_gave_to_nobody_are_nobodys():
    results = [
        {"type": "word", "start_time": at, "alternatives": [{"content": word, "speaker": who}]}
        for at, (word, who) in enumerate((("ready", "S1"), ("yes", "UU"), ("good", "S1")))
    ]
    assert said({"results": results}) == [("S1", "ready"), (None, "yes"), ("S1", "good")]


def test_a_voice_ends_at_its_closing_tag():
    cues = ["<v Ann>Did you sign?</v> No.", "<v Ann>Why not?</v>", "I was away."]
    text = "WEBVTT\n\n" + "".join(
        f"00:0{n}.000 --> 00:0{n}.900\n{c}\n\n" for n, c in enumerate(cues)
    )
    assert said(text) == [
        ("Ann", "Did you sign?"),
        (None, "No."),
        ("Ann", "Why not?"),
        (None, "I was away."),
    ]


SIDES = [(0, ASKED, 61_000), (1, ANSWERED, 64_000)]
HEARD = [{"punctuated_word": w, "start": a, "end": b, "speaker": who} for w, a, b, who in WORDS]
RARER = {
    "AWS Call Analytics": {
        "Transcript": [
            {
                "Content": text,
                "ParticipantRole": ("AGENT", "CUSTOMER")[who],
                "BeginOffsetMillis": at,
            }
            for who, text, at in SIDES
        ]
    },
    "Azure's channels, one after the other": {
        "phrases": [
            {"text": text, "channel": who, "offsetInMs": at} for who, text, at in SIDES[::-1]
        ]
    },
    "Azure's video indexer": {
        "videos": [{"insights": {"transcript": [{"text": x, "speakerId": n} for n, x, _ in SIDES]}}]
    },
    "Deepgram with topics": {
        "results": {
            "channels": [{"alternatives": [{"transcript": WHOLE, "words": HEARD}]}],
            "topics": {"segments": [{"text": ASKED}]},
        }
    },
    "Deepgram's stream": "".join(
        json.dumps({"is_final": done, "channel": {"alternatives": [{"words": words}]}}, indent=1)
        for done, words in ((False, HEARD[:2]), (True, HEARD[:4]), (True, HEARD[4:]))
    ),
    "ElevenLabs' export": {
        "segments": [{"text": text, "speaker": {"id": f"s{who}"}} for who, text, _ in SIDES]
    },
    "Google with no times": {
        "results": [
            {"alternatives": [{"transcript": WHOLE}]},
            {"alternatives": [{"words": [{"word": w, "speakerTag": n + 1} for w, *_, n in WORDS]}]},
        ]
    },
    "Google's channels, one after the other": {
        "results": [
            {"alternatives": [{"transcript": x}], "channelTag": n + 1, "resultEndTime": f"{n + 1}s"}
            for n, x, _ in SIDES[::-1]
        ]
    },
    "Speechmatics' stream": [
        {"message": message, "results": list(items("word", "speaker"))}
        for message in ("AddPartialTranscript", "AddTranscript")
    ],
}


@pytest.mark.parametrize("maker", RARER)
def test_streams_and_analyses_give_each_word_once(maker):
    (asker, question), (witness, answer) = said(RARER[maker])
    assert (question, answer, len({asker, witness, None})) == (ASKED, ANSWERED, 3)


def test_a_stop_needs_no_type_and_a_comment_is_no_speech():
    words = json.dumps({"words": [{"word": word} for word in ("Did", "you", "?")]})
    assert said(f"// exported today\n{words}") == [(None, "Did you?")]


def test_no_space_follows_a_chinese_stop_at_the_end_of_a_segment():
    segments = [{"text": text} for text in ("各位上午好。", "现在开庭。")]
    (passage,) = read_speech(json.dumps({"segments": segments})).passages
    assert (passage.text, passage.offsets) == ("各位上午好。现在开庭。", (0, 6))


@pytest.mark.parametrize("heard", ["10:30", "ten"])
def test_channels_take_turns_whatever_their_text_holds(heard):
    def channel(text, *words):
        timed = [{"word": word, "start": at, "end": at + 0.5} for word, at in words]
        return {"alternatives": [{"transcript": text, "words": timed}]}

    channels = [
        channel("At 10:30? Thanks.", ("at", 1), (heard, 2), ("thanks", 9)),
        channel("No.", ("no", 5)),
    ]
    speech = read_speech(json.dumps({"results": {"channels": channels}}))
    assert [each.text for each in speech.passages] == ["At 10:30?", "No.", "Thanks."]
