import json
import subprocess
import sys

import pytest

from stetline.document.errors import Cancelled, FileError
from stetline.document.progress import Progress
from stetline.paragraphs import folder as files
from stetline.paragraphs.languages import SpokenLanguage
from stetline.paragraphs.model import load_model, shipped_model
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
MANDARIN = [
    "我们在三月签了这份合同，租期是五年。",
    "租金每个季度付一次，从来没有晚过。",
    "以上是关于合同的说明。",
    "第二个问题是仓库发生的火灾，我想请证人说明一下经过。",
    "因为那天晚上只有他在现场。",
]
FRENCH = [
    "Nous avons signé le bail au mois de mars, et les clés sont arrivées dans la semaine."
] * 40


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture
def copy(tmp_path):
    """The shipped model's folder, with files that a test may replace."""
    for file in resource("paragraphs", "english").iterdir():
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


def test_mandarin_is_read_alike_in_either_script(model):
    traditional = str.maketrans(
        "们签这个从来没过关于说问题仓库发灾请证经为现场",
        "們簽這個從來沒過關於說問題倉庫發災請證經為現場",
    )
    found = model.breaks(MANDARIN)
    assert max(found[:-1]) == found[2] > 0.5
    assert model.breaks([each.translate(traditional) for each in MANDARIN]) == found


def test_mandarin_sentence_ends_are_the_same_by_character_or_by_word(model):
    words = ["谢谢", "大家", "接下来", "我们", "请", "证人", "发言"]
    by_character = model.sentence_ends(list("".join(words)))
    assert max(by_character[:-1]) == by_character[3]
    assert [by_character[at] for at in (1, 3, 6, 8, 9, 11, 13)] == model.sentence_ends(words)


def test_mandarin_homophones_share_their_phones():
    sounds = shipped_model(SpokenLanguage.MANDARIN).description.vocabulary.pronunciations
    assert sounds["权利"] == sounds["权力"] != sounds["合同"]


def test_each_language_of_a_transcript_goes_to_its_own_model(model):
    assert model.breaks(HEARING + MANDARIN) == model.breaks(HEARING) + model.breaks(MANDARIN)


def test_a_language_without_a_model_gets_paragraphs_of_an_even_length(model):
    found = model.breaks(FRENCH)
    assert [at + 1 for at, p in enumerate(found) if p > 0.5] == list(range(5, 41, 5))
    assert [at + 1 for at, p in enumerate(found) if p > 0.7] == [10, 20, 30, 40]


def test_a_chosen_model_reads_every_language(model, copy):
    assert load_model(copy).breaks(HEARING) == model.breaks(HEARING)
    assert load_model(copy).breaks(FRENCH) == shipped_model(SpokenLanguage.ENGLISH).breaks(FRENCH)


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
    sentences, reported = ["Yes.", "Why?", "No."] * 250, []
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


@pytest.mark.parametrize(
    "name", [files.SETTINGS, files.VOCABULARY, files.PHONE_TABLE, files.ENCODER]
)
def test_a_damaged_file_is_refused(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:40])
    with pytest.raises(FileError, match="damaged"):
        load_model(copy)


def test_a_newer_model_is_refused(copy):
    (copy / files.SETTINGS).write_text(json.dumps({"format": files.FORMAT + 1}))
    with pytest.raises(FileError, match="newer Stetline"):
        load_model(copy)


def test_a_model_of_the_first_format_is_to_be_trained_again(copy):
    window = {"pieces": 320, "sentences": 16, "sentence_pieces": 40}
    settings = {"format": 1, "cased": False, "window": window, "shift": 0.52}
    (copy / files.SETTINGS).write_text(json.dumps(settings))
    with pytest.raises(FileError, match=r"older Stetline.*Train it again"):
        load_model(copy)


def test_the_shipped_models_are_at_most_25_megabytes():
    assert sum(file.stat().st_size for file in resource("paragraphs").rglob("*")) <= 25_000_000


def test_onnxruntime_waits_until_a_model_is_loaded():
    check = "import sys, stetline.paragraphs.model; sys.exit('onnxruntime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
