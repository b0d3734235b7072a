import pytest

from tests.formats.transcripts.depositions import TURNS, as_text, full_size, headed, paged, wrapped
from tests.formats.transcripts.layouts import said

LINES = wrapped()
FORMS = [
    "        CERTIFICATE OF REPORTER\nI took down the proceedings above.\nDated: 4 May",
    "    C E R T I F I C A T E\nThe foregoing is a true record.",
    "Certificate of Shorthand Reporter\nThe witness was sworn before me.",
    "STATE OF OREGON     )\n                    ) ss.\nCOUNTY OF LANE      )\nI am a notary.",
    "    I, Ines Varga, a notary public, do hereby\ncertify that this is a true record.",
    "    We hereby certify that the above is an\naccurate record of the proceedings.",
    "      DEPOSITION ERRATA SHEET\nCASE NAME: Harbour Trust\nWITNESS: Ines Varga\n"
    "PAGE 5 LINE 2\nCHANGE: north to south\nREASON: I misspoke.\nREASON: Typing.",
    "   ACKNOWLEDGMENT OF DEPONENT\nI have read the above.\nSIGNED: ________",
    "CHANGES AND SIGNATURE\nPAGE  LINE  CHANGE",
    "          I N D E X\nINES VARGA (sworn) ........ 5\nQuestions from MR LOW ..... 5",
]


def spoken(text):
    return [(speaker, words) for speaker, words in said(text) if speaker]


def unspoken(text):
    return " ".join(words for speaker, words in said(text) if not speaker)


def layouts(before, after):
    yield full_size(before + after)
    yield as_text(headed(paged(before) + paged(after)))
    yield "\n".join([*before, "", *after])


@pytest.mark.parametrize("form", FORMS, ids=range(len(FORMS)))
def test_a_form_after_the_testimony_is_kept_and_is_nobodys(form):
    for text in layouts(LINES, form.splitlines()):
        assert spoken(text) == TURNS
        assert unspoken(text) == " ".join(form.split())


def test_whatever_follows_a_half_empty_last_page_or_the_closing_note_is_nobodys():
    form = ["Taken down by me and typed under", "my direction."]
    assert spoken(as_text(headed(paged(LINES) + paged(form)))) == TURNS
    assert spoken(full_size([*LINES, "    (The deposition concluded at noon.)", *form])) == TURNS


def test_testimony_goes_on_after_the_certificate_of_an_earlier_volume():
    assert spoken(full_size(LINES + FORMS[0].splitlines() + LINES)) == TURNS * 2


@pytest.mark.parametrize(
    "answer",
    [
        ["    A.  It is headed, in capitals:", "CERTIFICATE OF INSURANCE", "and it has a seal."],
        ["    A.  It says this.", "I, Tom Low, certify that she is sound."],
        ["    A.  I rang at these times:", "first 10:15", "next 10:20", "then 10:25"],
        ["    A.  There were two of them.", "Questioned by Mr Low", "they both denied it."],
        ["    A.  I know who it was.", "Tom Low, sworn enemy of the mate."],
        ["    A.  It is the page that is stamped", "QUAY-000071", "in the corner."],
        ["    A.  I saw QUAY-000071 and then", "QUAY-000072", "QUAY-000073", "and no more."],
    ],
)
def test_words_that_only_look_like_the_reporters_stay_with_the_witness(answer):
    for text in (full_size(LINES + answer), "\n".join(LINES + answer)):
        assert unspoken(text) == ""
        words = " ".join(words for _, words in said(text)[len(TURNS) :])
        assert words == " ".join(" ".join(answer).split()[1:])


@pytest.mark.parametrize(
    "index",
    [
        "KEYWORD INDEX\nbarge 5:1\nropes 5:5, 5:9",
        "barge (1) 5:1\nlog (2) 5:8;5:10\nquay (1) 5:3\nropes (1) 5:5",
        "Concordance\nB\nbarge [1] 5/1\nL\nlog [2] 5/8 5/10",
        "- B -\nbarge\n  5:1\nlog\n  5:8,10\nquay\n  5:3",
        "INDEX\nbarge ...... 5:1    log ...... 5:8\nharbour master 5:12",
    ],
)
def test_a_short_word_index_is_left_out(index):
    for text in (*layouts(LINES, index.splitlines()), f"{full_size(LINES)}\n{index}"):
        assert said(text) == TURNS


@pytest.mark.parametrize(
    "heading",
    [
        "MS INES VARGA (affirmed)\nQuestions from COUNSEL TO THE INQUIRY",
        "DR TOM LOW, sworn\nExamination-in-chief by MS O'HARE",
        "Mr Tom Low (recalled)\nCross-examined by Ms Reyes KC",
        "PROFESSOR TOM LOW (continued)\nFurther questioned by THE CHAIR",
        "Re-examination by MR LOW (continued)",
        "EXAMINATION BY MR. LOW:",
        "CROSS-EXAMINATION\nBY MS. McCOY:",
        "FURTHER EXAMINATION BY\nMR. LOW:",
        "INES VARGA,\nhaving been first duly sworn, was\nexamined and testified as follows:\n"
        "DIRECT EXAMINATION\nBY MR. LOW:  (Continuing)",
    ],
)
def test_a_heading_that_names_a_witness_or_an_examiner_is_nobodys(heading):
    lines = [*LINES, *(f"      {line}" for line in heading.splitlines()), *LINES]
    for text in (full_size(lines), "\n".join(lines)):
        assert spoken(text) == TURNS * 2
        assert unspoken(text) == " ".join(heading.split())


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("MS. WOLSTENHOLME-", "ABARA", "MS. WOLSTENHOLME-ABARA"),
        ("THE PRESIDING", "OFFICER", "THE PRESIDING OFFICER"),
        ("COUNSEL FOR THE", "TRUST", "COUNSEL FOR THE TRUST"),
        ("MR.", "VAN DER MERWE", "MR. VAN DER MERWE"),
        ("LORD JUSTICE", "McALLISTER", "LORD JUSTICE McALLISTER"),
    ],
)
def test_a_label_wrapped_over_two_lines(first, second, name):
    lines = [*LINES, f"    {first}", f"{second}:  Let us stop there.", *LINES]
    for text in (full_size(lines), full_size(lines, len(LINES) + 1), "\n".join(lines)):
        assert said(text) == [*TURNS, (name, "Let us stop there."), *TURNS]


@pytest.mark.parametrize(
    "stamp",
    [
        "QUAY-{:06}",
        "HT_OM_{:08}",
        "DEF {:05}",
        "CONFIDENTIAL   Varga{:06}",
        "HT.001.{:04}",
        "{:07}",
    ],
)
@pytest.mark.parametrize("count", [1, 3])
def test_bates_stamps_wherever_they_stand(stamp, count):
    pages = headed(paged(wrapped(TURNS * count)))
    stamps = [stamp.format(71 + at) for at in range(len(pages))]
    for placed in (
        lambda page, mark: [*page, f"{mark:>60}"],
        lambda page, mark: [mark, *page],
        lambda page, mark: [f"{mark}     {page[0]}", *page[1:]],
        lambda page, mark: [*page[:-1], f"{page[-1]}      {mark}"],
        lambda page, mark: [*(line[4:] for line in page[1:]), "", mark, ""],
    ):
        text = as_text(map(placed, pages, stamps))
        assert said(text) == said(text.replace("\f", "")) == TURNS * count


def test_a_head_that_tops_one_page_only_is_not_the_witnesss():
    first, second = headed(paged(LINES, 12))
    assert said(as_text([first, [second[0], "Varga - Redirect", *second[1:]]])) == TURNS
