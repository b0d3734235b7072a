"""Seeded damage to a sample of each layout: a result or a clear refusal, never a traceback.

For a longer run: STETLINE_MUTATIONS=5000 pytest tests/formats/transcripts/test_mutations.py
"""

import os
import random

import pytest

from stetline.api.transcripts import segment_speech
from stetline.document.errors import FileError
from stetline.formats.transcripts.reading import read_piped, read_speech
from tests.formats.transcripts.layouts import SAMPLES
from tests.paragraphs.transcript.word_model import WordModel

ROUNDS = int(os.environ.get("STETLINE_MUTATIONS", "100"))
SEGMENTED = 40  # one in this many also goes through the slower sentence splitter
SPLINTERS = [
    *(bytes([byte]) for byte in b'\n\r\f\t\0 :,"<>[]{}()-1\xff'),
    *(b"-->", b"\n\n", b">>", b"<v ", b"Q.", b"A ", b"99:99:99", b"9" * 5000, b"null", b"1e999"),
    *(b"NaN", b"\\ud800", b"&#0;", b"&#xd800;", b"\n0\n", "²٣\u2029\ufffc·".encode()),
]


def mutated(data, chance):
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice((0, 1, 1, 3, 20, 200))
        other = chance.choice(SAMPLES).encode()
        filling = chance.choice(
            [
                b"",
                chance.choice(SPLINTERS),
                chance.choice(SPLINTERS),
                data[start:end] * chance.randint(2, 9),
                other[chance.randrange(len(other)) :][:80],
            ]
        )
        data = data[:start] + filling + data[end:]
    return data


@pytest.mark.parametrize("sample", range(len(SAMPLES)))
def test_a_damaged_transcript_is_read_or_refused(sample):
    chance, read = random.Random(sample), 0
    for _ in range(ROUNDS):
        try:
            speech = read_piped(mutated(SAMPLES[sample].encode(), chance), "call")
        except FileError as refusal:
            cause = refusal.cause
        else:
            cause, read = "", read + 1
            words = " ".join(passage.text for passage in speech.passages)
            assert words.encode().split() != []
            if read % SEGMENTED == 0:
                paragraphs = segment_speech(speech, WordModel()).paragraphs
                assert " ".join(paragraph.text for paragraph in paragraphs) == words
        assert "\n" not in cause
    assert read > 0


@pytest.mark.parametrize("piece", [" ", "1", "1:", "<v ", "(", "A", "A. ", ">", '"', "\t", "{\\"])
@pytest.mark.parametrize("layout", ["", "WEBVTT\n\n00:01.000 --> 00:02.000\n", "start\ttext\n1\t"])
def test_a_long_run_of_one_mark_does_not_hang(layout, piece):
    """A pattern that took quadratic time would need minutes here."""
    assert read_speech(f"{layout}so: {piece * 20_000} on").passages[-1].text.endswith("on")
