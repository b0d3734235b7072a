"""Only what any sound model would do, so that retraining changes nothing here."""

import re

import pytest

from stetline.api.transcripts import paragraph_breaks, segment_transcript
from stetline_resources import resource

SAMPLE = resource("samples", "Hearing transcript.vtt")


def test_the_samples_long_speeches_are_broken_and_keep_their_words():
    paragraphs = segment_transcript(SAMPLE).paragraphs
    spoken = re.findall(r"(?m)^[A-Z][a-z ]+: (.*)", SAMPLE.read_text(encoding="utf-8"))
    assert " ".join(each.text for each in paragraphs) == " ".join(spoken)
    assert sum(each.new_speaker for each in paragraphs) == 7 < len(paragraphs)


@pytest.mark.parametrize("dropped", ["", "，。？、："], ids=["punctuated", "bare"])
def test_mandarin_from_one_voice_gets_paragraphs_of_several_sentences(dropped):
    sample = resource("samples", "Mandarin hearing.vtt").read_text(encoding="utf-8")
    sentences = re.findall(r"(?m)^<v [^>]+>(.*)", sample)
    text = "".join(sentences).translate(dict.fromkeys(map(ord, dropped)))
    paragraphs = segment_transcript(text).paragraphs
    assert "".join(each.text for each in paragraphs) == text
    assert 3 < len(paragraphs) <= len(sentences) / 2


def test_each_sentence_gets_a_probability():
    probabilities = paragraph_breaks(["We paid.", "It was late.", "Now to the roof."])
    assert len(probabilities) == 3
    assert all(0 <= each <= 1 for each in probabilities)
    assert paragraph_breaks([]) == []
    with pytest.raises(TypeError, match="list of sentences"):
        paragraph_breaks("We paid.")
