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


def test_thai_is_cut_at_its_spaces():
    text = "วันนี้เราจะพูดคุยเกี่ยวกับสัญญา เงื่อนไขการชำระเงินคือสิ้นเดือนหน้า " * 60
    texts = [each.text for each in segment_transcript(text).paragraphs]
    assert " ".join(texts) == text.strip()
    assert all(100 < len(each) < 1000 for each in texts)


@pytest.mark.parametrize(
    "text",
    [
        "本日は契約の内容について話し合いたいと思いますまず支払いの条件ですが",
        "wir sprechen heute über den vertrag die zahlung ist im mai fällig ",
    ],
)
def test_no_stops_are_guessed_in_a_language_with_no_model(text):
    paragraphs = segment_transcript(text * 20, add_stops=True).paragraphs
    assert "".join(each.text for each in paragraphs).replace(" ", "") == text.replace(" ", "") * 20
