import json
import subprocess
import sys

import pytest

from stetline.document.errors import Cancelled, FileError
from stetline.document.progress import Progress
from stetline.paragraphs import folder as files
from stetline.paragraphs.model import load_model
from stetline_resources import resource

HEARING = [
    "The lease was signed in March.",
    "It ran for five years, and the rent was paid every quarter.",
    "Nobody ever complained about it.",
    "Now, let me turn to a different subject, which is the fire at the warehouse.",
    "The fire began on a Sunday night.",
    "It destroyed most of the stock.",
]
SPEECH = "i signed the lease in march did you read it before you signed it yes i did"


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture
def copy(tmp_path):
    """The shipped model's folder, with files that a test may replace."""
    for file in resource("paragraphs").iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    return tmp_path


def test_a_new_subject_starts_a_paragraph(model):
    assert [p > 0.5 for p in model.breaks(HEARING)] == [False, False, True, False, False, True]


def test_a_new_subject_is_found_without_case_or_punctuation(model):
    found = model.breaks([each.lower().replace(",", "").rstrip(".") for each in HEARING])
    assert max(found[:-1]) == found[2] > 0.5


def test_sentence_ends_are_found_from_the_words_alone(model):
    words = SPEECH.split()
    ends = model.sentence_ends(words)
    assert [at for at, p in enumerate(ends) if p > 0.5] == [5, 13, 16]
    assert model.sentence_ends([f"{word.upper()}," for word in words]) == ends


def test_hesitations_and_stray_marks_change_nothing(model):
    words = SPEECH.split()
    ends = model.sentence_ends(words)
    assert model.sentence_ends([*words[:6], "Um,", "--", *words[6:]]) == [
        *ends[:6],
        0,
        0,
        *ends[6:],
    ]


def test_long_speech_is_read_in_blocks_that_stay_in_step(model):
    words = SPEECH.split()
    ends = model.sentence_ends(words * 70)
    assert len(ends) == 70 * len(words)
    assert all(p > 0.5 for p in ends[13 :: len(words)])


@pytest.mark.parametrize(
    "texts",
    [
        [],
        [""],
        ["", " ", "\x00"],
        ["word " * 3000, "x" * 50_000],
        ["法院。", "نعم", "🙂", "\ud800"],
    ],
    ids=["none", "empty", "blank", "huge", "other scripts"],
)
def test_any_input_gets_one_probability_each(model, texts):
    for found in (model.breaks(texts), model.sentence_ends(texts)):
        assert len(found) == len(texts)
        assert all(0 <= p <= 1 for p in found)


def test_breaks_stream_with_progress(model):
    sentences, reported = ["Yes.", "Why?", "No."] * 50, []
    batches = list(model.stream_breaks(sentences, Progress(reported.append)))
    assert len(batches) > 5
    assert [p for batch in batches for p in batch] == model.breaks(sentences)
    assert reported == sorted(reported)
    assert reported[-1] == 1


def test_cancelling_stops_the_work(model):
    for call in (model.breaks, model.sentence_ends):
        with pytest.raises(Cancelled):
            call(HEARING, Progress(cancel=lambda: True))


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(FileError, match=r"lacks model\.json"):
        load_model(tmp_path)


@pytest.mark.parametrize("name", [files.SETTINGS, files.VOCABULARY, files.PHONE_TABLE, files.CUES])
def test_a_damaged_file_is_refused(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:40])
    with pytest.raises(FileError, match="damaged"):
        load_model(copy)


def test_a_newer_model_is_refused(copy):
    (copy / files.SETTINGS).write_text(json.dumps({"format": files.FORMAT + 1}))
    with pytest.raises(FileError, match="newer Stetline"):
        load_model(copy)


def test_the_shipped_model_is_at_most_40_megabytes():
    assert sum(file.stat().st_size for file in resource("paragraphs").iterdir()) <= 40_000_000


def test_onnxruntime_waits_until_a_model_is_loaded():
    check = "import sys, stetline.paragraphs.model; sys.exit('onnxruntime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
