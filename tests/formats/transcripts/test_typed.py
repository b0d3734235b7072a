import pytest

from stetline.document.errors import FileError
from stetline.formats.transcripts.reading import read_speech, read_transcript
from tests import docx_builder as word
from tests.formats.transcripts import layouts
from tests.formats.transcripts.layouts import places, said

TURNS = [("Ann Lee", "We signed the lease."), ("Bob", "Who held the keys?")]


def test_otter_headers_are_speakers_and_times():
    assert said(layouts.OTTER) == [
        ("Speaker 1", "We signed the lease. We met at 10:30 and the keys came."),
        ("Ann Lee", "Who held them?"),
    ]
    assert [place.start for place in places(layouts.OTTER)] == [3, 3723]


def test_a_time_with_no_end_does_not_date_the_middle_of_its_turn():
    passage = read_speech(layouts.OTTER).passages[0]
    assert passage.time_at(passage.text.index("We met")) is None


@pytest.mark.parametrize(
    "layout",
    [
        "{name}   0:{time}\n{words}\n\n",
        "[{name}] 00:00:{time}\n{words}\n\n",
        "{name} (00:{time}):\n{words}\n\n",
        "{name}: (00:{time})\n{words}\n\n",
        "{name} [00:00:{time}]: {words}\n",
        "{name}: [00:00:{time}] {words}\n",
        "[00:00:{time}] {name}: {words}\n",
        "00:00:{time} {name}: {words}\n",
        "00:00:{time} {name}\n{words}\n",
        "00:00:{time}\n{name}: {words}\n",
        "{name}\n0:{time}\n{words}\n\n",
        "0:0:{time}.0 --> 0:0:59.0\n{name}\n{words}\n",
    ],
)
def test_names_and_times_in_other_services_layouts(layout):
    text = "".join(
        layout.format(name=name, words=words, time=time)
        for (name, words), time in zip(TURNS, (10, 20), strict=True)
    )
    assert said(text) == TURNS
    assert [place.start for place in places(text)] == [10, 20]


@pytest.mark.parametrize(
    "layout",
    ["{}: {}\n", "{}:\n{}\n\n", "**{}:** {}\n\n", "[{}]: {}\n", ">> {}: {}\n", "{}:\t{}\r"],
)
def test_labels(layout):
    assert said("".join(layout.format(*turn) for turn in TURNS)) == TURNS


def test_labels_in_text_that_lost_its_line_ends():
    assert said("THE COURT: Sit down. MR. O'NEIL: Thank you. THE COURT: Go on.") == [
        ("THE COURT", "Sit down."),
        ("MR. O'NEIL", "Thank you."),
        ("THE COURT", "Go on."),
    ]
    assert said("Q. Did Mr. A. Lee sign? A. He did. Q. When?") == [
        ("Q", "Did Mr. A. Lee sign?"),
        ("A", "He did."),
        ("Q", "When?"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Here is the point: we paid.",
        "Date: 3 March.",
        "A. Smith signed it.",
        "10:30 was when we met.",
        "[Music] We paid.",
        "1. We paid.",
        "Nerva (Latin: Nerva) ruled.",
        "最基本來講，就是幾件事：記錄。",
    ],
)
def test_what_only_looks_like_a_label_stays(text):
    assert said(text) == [(None, text)]


def test_a_label_that_nobody_speaks_under_is_kept_as_a_heading():
    assert said("FOR THE TENANT:\nMR. LEE: Ready.") == [
        (None, "FOR THE TENANT:"),
        ("MR. LEE", "Ready."),
    ]


def test_the_authors_paragraphs_stay_but_segments_and_wrapped_lines_join():
    assert len(said("We signed\nthe lease.\n\nThe keys came.")) == 2
    assert len(said("We signed.\n" * 10)) == 1
    assert len(said("We signed.\n\n" * 10)) == 1
    assert len(said("0:01\nwe signed\n0:04\nthe lease\n")) == 1
    assert len(said(("We signed the lease. " * 20 + "\n") * 3)) == 3


def spoken_in(path):
    return [(passage.speaker, passage.text) for passage in read_transcript(path).passages]


def test_teams_word_exports(tmp_path):
    def entry(*lines):
        return word.para("<w:r><w:br/></w:r>".join(map(word.run, lines)))

    old = [entry("0:0:2.90 --> 0:0:4.480", *turn) for turn in TURNS]
    path = word.write_docx(tmp_path / "old.docx", *old)
    assert spoken_in(path) == TURNS
    assert read_transcript(path).passages[0].time_at(0) == 2.09

    new = [entry("", f"{name}   0:03", words) for name, words in TURNS]
    path = word.write_docx(tmp_path / "new.docx", "Lease call", *new, "Bob stopped transcription")
    assert spoken_in(path) == [(None, "Lease call"), *TURNS, (None, "Bob stopped transcription")]


def test_a_word_table_of_speakers_and_words(tmp_path):
    rows = [("0:10", *turn) for turn in TURNS]
    assert spoken_in(word.write_docx(tmp_path / "call.docx", word.table(*rows))) == TURNS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "call.vtt"
    path.write_bytes(layouts.ZOOM.replace("Ann", "Zoë").replace("\n", "\r\n").encode(encoding))
    assert spoken_in(path)[0][0] == "Zoë Lee (Acme)"


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "empty"), (b"WEBVTT\n\n", "no spoken words"), (b"\0\1\2" * 9, "text")]
)
def test_a_file_with_no_speech_is_refused(tmp_path, data, cause):
    (tmp_path / "call.vtt").write_bytes(data)
    with pytest.raises(FileError, match=f"call.vtt: .*{cause}"):
        read_transcript(tmp_path / "call.vtt")


def test_a_meetings_date_is_no_speaker_and_a_bare_time_is_an_unknown_one():
    text = "March 5, 2024, 3:00PM\n\nAnn  0:01\nHello.\n\nBob  0:05\nHi.\n\n0:09\nWho?\n"
    assert said(text) == [
        (None, "March 5, 2024, 3:00PM"),
        ("Ann", "Hello."),
        ("Bob", "Hi."),
        (None, "Who?"),
    ]
