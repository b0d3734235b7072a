"""A short transcript in each layout, and what a reader makes of one."""

import json

from stetline.formats.transcripts.reading import read_speech
from stetline.formats.transcripts.speech import place_between


def said(text):
    """Each passage's speaker and words."""
    return [(passage.speaker, passage.text) for passage in read_speech(text).passages]


def places(text):
    return [place_between(p, 0, p, len(p.text)) for p in read_speech(text).passages]


def cites(text):
    return [place.cite for place in places(text)]


def numbered(*lines, first=1):
    return "".join(f"{number:2}   {line}\n\n" for number, line in enumerate(lines, first))


ZOOM = """WEBVTT

1
00:00:01.000 --> 00:00:04.000
Ann Lee (Acme): We signed the lease in March, and

2
00:00:09.500 --> 00:00:12.000
Ann Lee (Acme): the keys came in April.

3
00:00:12.500 --> 00:00:14.000
bob's iPad: Who held them?
"""
TEAMS = """WEBVTT

NOTE duration:"00:00:14"

0a1b2c3d-0000-4000-8000-00000000aaaa/15-0
00:00:01.000 --> 00:00:04.000
<v Lee, Ann>We signed the lease in March,
and the keys came in April.</v>

0a1b2c3d-0000-4000-8000-00000000aaaa/16-0
00:00:12.500 --> 00:00:14.000
<v Bob &amp; Co>Who held them?</v>
"""
YOUTUBE = """WEBVTT
Kind: captions
Language: en

00:00:01.000 --> 00:00:02.990 align:start position:0%
\x20
we<00:00:01.300><c> signed</c><00:00:01.600><c> the</c><00:00:01.900><c> lease</c>

00:00:02.990 --> 00:00:03.000 align:start position:0%
we signed the lease
\x20

00:00:03.000 --> 00:00:04.990 align:start position:0%
we signed the lease
no<00:00:03.300><c> no</c>

00:00:04.990 --> 00:00:05.000 align:start position:0%
no no
\x20

00:00:05.000 --> 00:00:06.990 align:start position:0%
no no
no<00:00:05.300><c> no</c>
"""
SRT = """1
00:00:01,000 --> 00:00:04,000
{\\an8}<i>We signed</i> the lease
in <inaudible>

2
00:00:30,000 --> 00:00:34,000
2019

3
00:00:34,000 --> 00:00:36,000
and the keys came.
"""
WHISPER_JSON = json.dumps(
    {
        "text": " We signed. The keys came.",
        "segments": [
            {"start": 1.0, "end": 2.0, "text": " We signed."},
            {
                "start": 2.0,
                "end": 9.0,
                "text": " The keys came.",
                "words": [
                    {"word": " The", "start": 7.0, "end": 7.5},
                    {"word": " keys", "start": 7.5, "end": 8.0},
                    {"word": " came.", "start": 8.0, "end": 8.5},
                ],
            },
        ],
    },
    indent=1,
)
WHISPER_TSV = 'start\tend\ttext\n1000\t2000\t"Sign it," he said.\n2000\t9500\tThe keys came.\n'
OTTER = """Speaker 1  0:03\x20\x20
We signed the lease. We met at 10:30

Speaker 1  0:09\x20\x20
and the keys came.

Ann Lee  1:02:03\x20\x20
Who held them?

Transcribed by https://otter.ai
"""
FIRST_PAGE = numbered(
    "BY MS. LEE:",
    "     Q.   Did you sign the lease that is marked Exhibit",
    "A. The one in front of you?",
    "     A.   Yes, at the start of March, for twenty-",
    "five years, as the landlord had asked us to do.",
    "          It was a long term for so small a shop, and",
    "we had some doubts about it at the time we signed.",
    "          (Exhibit B was marked for",
    "identification.)",
    "          We went ahead with it all the same, since the",
)
SECOND_PAGE = numbered(
    "rent was low.",
    "          MR. McCOY:  Objection.  Move to strike.",
    "     Q.   Who held the keys?",
)
DEPOSITION = (
    f"{'':50}12\n{FIRST_PAGE}   Acme Reporting\n\f{'':50}13\n{SECOND_PAGE}   Acme Reporting\n"
)
DIALOGUE = "Ann: We signed the lease.\nBob: Who held the keys?\nAnn: I did.\n"

SAMPLES = (ZOOM, TEAMS, YOUTUBE, SRT, WHISPER_JSON, WHISPER_TSV, OTTER, DEPOSITION, DIALOGUE)
