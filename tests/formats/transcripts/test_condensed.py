import pytest

from stetline.document.errors import FileError
from stetline.formats.transcripts.reading import read_speech, read_transcript
from stetline.formats.transcripts.speech import place_between
from stetline.formats.transcripts.testimony.sorting import WORD_INDEX
from tests.formats.transcripts.depositions import (
    TURNS,
    as_text,
    condensed_pdf,
    condensed_text,
    headed,
    paged,
    wrapped,
)

INDEX = [
    f"{word} (2)  5:{at};6:{at}"
    for at, word in enumerate(["bb", "cc", "dd", "ee", "ff", "gg", "hh"], 1)
]


def read(speech):
    return [(p.speaker, p.text, place_between(p, 0, p, len(p.text)).cite) for p in speech.passages]


def pages(count, length=8):
    return paged(wrapped(TURNS * 12), length)[:count]


def expected(some, first=5):
    return read(read_speech(as_text(headed(some, first))))


@pytest.mark.parametrize("count", [3, 4, 5, 6, 7])
@pytest.mark.parametrize("order", [{}, {"across": True}, {"to_a_sheet": 2}], ids=str)
@pytest.mark.parametrize("at_foot", [False, True])
def test_text_reads_as_the_full_size_one_does(count, order, at_foot):
    speech = read_speech(condensed_text(headed(pages(count), at_foot=at_foot), **order))
    assert read(speech) == expected(pages(count))
    assert [each[:2] for each in read(speech)[:11]] == TURNS
    assert speech.notices == ()


@pytest.mark.parametrize("label", ["{}", "{:04}", "- {} -", "PAGE {}", "Varga - direct     {}"])
@pytest.mark.parametrize("across", [False, True])
def test_each_way_of_numbering_the_pages(label, across):
    text = condensed_text(headed(pages(6), 1, label), across=across)
    assert read(read_speech(text)) == expected(pages(6), 1)


@pytest.mark.parametrize(
    "changed",
    [
        lambda text: text.replace("\f", ""),
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("Page 5", "      "),
        lambda text: text.replace("\f", "QUAY-000071\n\f") + "QUAY-000072\n",
    ],
)
def test_text_as_it_is_saved(changed):
    text = changed(condensed_text(headed(pages(8)), between=" | "))
    assert read(read_speech(text)) == expected(pages(8))


def test_an_excerpt_that_skips_pages():
    some = headed(pages(4)[:2]) + headed(pages(4)[2:], 31)
    assert read(read_speech(condensed_text(some, across=True))) == read(read_speech(as_text(some)))


def test_a_video_depositions_times_in_each_margin():
    timed = [[f"09:15:02 {line}" for line in page] for page in paged(wrapped(TURNS, 32), 8)]
    speech = read_speech(condensed_text(headed(timed)))
    assert [each[:2] for each in read(speech)] == TURNS


@pytest.mark.parametrize("count", [4, 6, 7])
def test_a_word_index_in_the_rest_of_the_sheet_or_on_its_own(count):
    speech = read_speech(condensed_text([*headed(pages(count)), INDEX, INDEX]))
    assert read(speech) == expected(pages(count))
    assert speech.notices == (WORD_INDEX,)


@pytest.mark.parametrize(
    ("count", "at_foot", "order"),
    [(5, False, {}), (7, True, {"across": True, "drop": 5}), (3, False, {"to_a_sheet": 2})],
)
def test_a_pdf_reads_as_the_full_size_one_does(tmp_path, count, at_foot, order):
    path = tmp_path / "condensed.pdf"
    path.write_bytes(condensed_pdf([*headed(pages(count, 25), at_foot=at_foot), INDEX], **order))
    assert read(read_transcript(path)) == expected(pages(count, 25))


def test_four_pages_with_no_numbers_are_refused():
    with pytest.raises(FileError, match="no numbers that show their order"):
        read_speech(condensed_text(pages(4)))


def test_two_pages_with_no_numbers_are_read_from_the_left():
    speech = read_speech(condensed_text(pages(2), to_a_sheet=2))
    assert read(speech) == expected(pages(2), 1)
    assert "cites count them from 1" in speech.notices[0]


def test_columns_that_have_lost_their_spacing_are_refused():
    lines = condensed_text(headed(pages(4))).splitlines()
    with pytest.raises(FileError, match="two straight columns"):
        read_speech("\n".join(" ".join(line.split()) for line in lines))


def test_a_list_with_counting_numbers_in_a_full_size_page_is_no_second_page():
    listed = [f"Letter of the {n}th     {n}  from the agent" for n in range(11, 17)]
    text = as_text(headed(paged(listed + wrapped())))
    assert read(read_speech(text))[0][1] == " ".join(" ".join(listed).split())
