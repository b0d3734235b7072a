import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stetline.api.transcripts import segment_speech
from stetline.document.errors import Cancelled
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats.transcripts.reading import read_speech
from stetline.paragraphs.transcript.breaks import Cause, breaks_in
from stetline.paragraphs.transcript.gaps import NO_MODEL, stream_gaps
from stetline.sentences.rules import RuleKind, SentenceRule
from tests.formats.transcripts import layouts
from tests.paragraphs.transcript.word_model import WordModel


def segment(text, model=None):
    return segment_speech(read_speech(text), model or WordModel())


def texts(text):
    return [paragraph.text for paragraph in segment(text).paragraphs]


def gaps_in(text):
    return [
        gap for batch in stream_gaps(read_speech(text), WordModel(), UNWATCHED) for gap in batch
    ]


@pytest.mark.parametrize(
    ("text", "rule", "paragraphs"),
    [
        ("We paid Elm. Next door paid too.", SentenceRule(RuleKind.JOIN, "Elm.", "Next"), (2, 1)),
        ("We live on Elm Dr. Next we moved.", SentenceRule(RuleKind.SPLIT, "Dr.", "Next"), (1, 2)),
        ("we said over next " * 9, SentenceRule(RuleKind.JOIN, "over", "next"), (3, 1)),
    ],
)
def test_the_users_rules_beat_the_voters_and_the_model(text, rule, paragraphs):
    ruled = segment_speech(read_speech(text), WordModel(), rules=[rule])
    assert (len(texts(text)), len(ruled.paragraphs)) == paragraphs


def test_a_paragraph_ends_where_the_model_says():
    assert texts("We paid. It was late. Next we left.") == [
        "We paid. It was late.",
        "Next we left.",
    ]


def test_no_words_give_no_paragraphs():
    assert segment(" \n").paragraphs == segment(" \n").notices == ()


def test_a_new_speaker_always_starts_a_paragraph():
    first, second, third = segment(
        "Ann: We paid and\nBob: When did you pay? Next question."
    ).paragraphs
    assert (first.speaker, first.text) == ("Ann", "We paid and")
    assert (second.speaker, second.new_speaker) == ("Bob", True)
    assert (third.speaker, third.new_speaker) == ("Bob", False)


def test_a_named_speakers_first_word_does_not_stand_alone():
    assert texts("Ann: Yes. Next we left.") == ["Yes. Next we left."]
    assert texts("Yes. Next we left.") == ["Yes.", "Next we left."]


def test_no_sentence_ends_at_a_title_in_any_case():
    assert len(gaps_in("ASK MS. LEE.")) == len(gaps_in("ask ms. lee.")) == 1


def test_each_paragraph_has_its_own_cite_and_times():
    text = "7\n" + layouts.numbered(
        "  Q.  Go on.", "  A.  We paid it all in", "March. Next we", "left."
    )
    assert [paragraph.cite for paragraph in segment(text).paragraphs] == ["7:1", "7:2–3", "7:3–4"]
    timed = segment(layouts.WHISPER_TSV.replace("The keys", "Next they")).paragraphs
    assert [(paragraph.start, paragraph.end) for paragraph in timed] == [(1, 2), (2, 9.5)]


def test_the_threshold_and_the_users_choices_need_no_model():
    gaps = gaps_in("One. Also two. Maybe three. Four.\n\nFive.\nTHE COURT: Six.")
    source, speaker = {3: Cause.SOURCE}, {4: Cause.SPEAKER}
    assert breaks_in(gaps) == {0: Cause.MODEL} | source | speaker
    assert breaks_in(gaps, 0.3) == {0: Cause.MODEL, 1: Cause.MODEL} | source | speaker
    assert breaks_in(gaps, 0.7) == source | speaker
    assert (
        breaks_in(gaps, 0.5, {0: False, 2: True, 3: False, 4: False}) == {2: Cause.USER} | speaker
    )


def test_a_long_paragraph_is_cut_where_a_break_is_likeliest():
    filler = "We paid the rent on time. "
    lengths = [len(text.split()) for text in texts(f"{filler * 30}Maybe not. {filler * 30}")]
    assert lengths == [180, 182]


def test_the_learned_voter_ends_sentences_that_have_no_stop():
    first, second = gaps_in("we paid the rent and that was over so we went under the bridge")
    assert first.sentence.text == "we paid the rent and that was over"
    assert second.sentence.text == "so we went under the bridge"
    explanation = first.sentence.explain()
    (learned,) = [vote for vote in explanation.votes if vote.voter == "learned-sentence-end"]
    assert explanation.ends_sentence
    assert learned.scores.last > 0


def test_a_few_words_with_no_stop_do_not_stand_alone():
    long = "next we paid all the rent for the year and that was over"
    assert texts(f"friends over {long} next came the roof") == [
        f"friends over {long}",
        "next came the roof",
    ]


def test_of_two_likely_last_words_the_likelier_ends_the_sentence():
    model = WordModel()
    model.sentence_ends = lambda words, _: [
        {"meeting": 0.45, "today": 0.6}.get(w, 0) for w in words
    ]
    speech = read_speech("that is the purpose of our meeting today we have one item")
    first, _ = (gap for batch in stream_gaps(speech, model, UNWATCHED) for gap in batch)
    assert first.sentence.text.endswith("meeting today")


def test_the_learned_voter_is_heard_only_where_punctuation_is_missing():
    punctuated, bare, model = "It was over by then. " * 20, "it was over by then " * 20, WordModel()
    segment(f"{punctuated}{bare}at last. {punctuated}", model)
    assert model.heard == f"{bare}at last.".split()
    assert all(
        "learned" not in vote.voter for vote in gaps_in(punctuated)[0].sentence.explain().votes
    )


def test_long_text_comes_in_pieces_that_leave_no_seam():
    model, sentence = WordModel(), "next we paid the rent and it was over"
    batches = stream_gaps(read_speech(f"{sentence} " * 700), model, UNWATCHED)
    gaps = next(batches)
    assert len(model.heard) < 1000
    gaps += [gap for batch in batches for gap in batch]
    assert [gap.sentence.text for gap in gaps] == [sentence] * 700
    assert [gap.probability for gap in gaps] == [0.9] * 699 + [1.0]


def test_progress_rises_to_one_and_cancel_stops_the_work():
    speech, shares = read_speech("We paid. " * 900), []
    segment_speech(speech, WordModel(), Progress(shares.append))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    with pytest.raises(Cancelled):
        segment_speech(speech, WordModel(), Progress(cancel=lambda: True))


@pytest.mark.parametrize(
    "text",
    [
        "Nous avons signé le bail au mois de mars, et les clés sont arrivées dans la semaine.",
        "私たちは三月に契約しました。鍵は四月に届きました。",
    ],
)
def test_another_language_gets_a_notice_and_keeps_its_text(text):
    assert segment(text).notices == (NO_MODEL,)
    assert texts(text) == [text]


@pytest.mark.parametrize(
    "text", ["Okay. Yeah, we signed it.", "我们在三月签了租约。钥匙四月才到。"]
)
def test_english_and_mandarin_get_no_notice(text):
    assert segment(text).notices == ()


@pytest.mark.parametrize("space", ["", " "])
def test_the_learned_voter_ends_mandarin_sentences_between_characters(space):
    model, sentence = WordModel(), "我们在三月签了2份租约也付了租金了吧"
    model.sentence_ends = lambda words, _: [0.7 if word == "吧" else 0.01 for word in words]
    batches = stream_gaps(read_speech(space.join([sentence] * 3)), model, UNWATCHED)
    assert [gap.sentence.text for batch in batches for gap in batch] == [sentence] * 3


def test_mandarin_with_commas_and_stops_is_not_punctuated_again():
    model = WordModel()
    segment(f"{'我们在三月签了租约，' * 14}钥匙四月才到。" * 3, model)
    assert model.heard == []


def test_endless_mandarin_is_cut_for_length():
    found = texts("我们在三月签了租约" * 200)
    assert "".join(found) == "我们在三月签了租约" * 200
    assert max(map(len, found)) <= 600


WORDS = ["we", "Next", "over", "paid.", "Mr.", "why?", "(so)", "1.", "…", "a.b", "“no.”", "😀", "-"]
RUNS = st.lists(
    st.tuples(st.lists(st.sampled_from(WORDS), min_size=1), st.sampled_from([1, 2, 130]))
)


@settings(max_examples=30)
@given(RUNS.filter(bool), st.booleans())
def test_the_words_out_are_the_words_in_and_no_paragraph_passes_300(runs, as_captions):
    lines = [" ".join(["so", *words[:5] * times]) for words, times in runs[:5]]
    timing = "00:01.000 --> 00:02.000\n" * as_captions
    paragraphs = texts("\n".join(f"{timing}{line}\n" for line in lines))
    assert " ".join(paragraphs).split() == " ".join(lines).split()
    assert max(len(paragraph.split()) for paragraph in paragraphs) <= 300
