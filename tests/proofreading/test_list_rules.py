import pytest

from tests.docx_builder import para, table, write_docx
from tests.proofreading.slips import findings, flagged


def clause(lines):
    """Paragraphs, parted by bars, between two sound clauses."""
    paragraphs = [
        "1. Sale. The Seller sells the boat.",
        *lines.split("|"),
        "3. Law. Ohio law applies.",
    ]
    return "\n\n".join(paragraphs)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("2. The Buyer may withdraw where:|(i) it sinks;|(ii) it burns.", ["it sinks;"]),
        ("2. Closing is conditional on:|2.1 a survey,|2.2 a loan,|2.3 a berth.", ["a loan,"]),
        ("2. Pay is due only if (a) it floats; (b) it sails; (c) it is clean.", ["it sails;"]),
        ("2. It has:|(a) a mast; and|(b) a sail;|(c) an oar.", ["a mast; and"]),
        ("2. It has:|(a) a mast;|(b) a sail; or|(c) an oar;|(d) a flag.", ["a sail; or"]),
        ("2. It has:|(a) a mast;|(b) a sail; and|(c) an oar; and|(d) a flag.", ["a sail; and"]),
        ("2. It has:|(a) a mast; and|(b) a sail; or|(c) an oar.", ["a mast; and"]),
        ("2. It has:|• a mast;|• a sail; or", ["a sail; or"]),
        ("2. It has (a) a mast, and (b) a sail, (c) an oar.", ["a mast, and"]),
        ("2. It has:|(a) a mast; and|(b) a sail; and|(c) an oar.", []),
        ("2. It may end if any of these happens:|(a) it sinks;|(b) it burns.", []),
        ("2. If:|(a) it sinks; or|(b) it burns; and|the Buyer asks, it ends.", []),
        ("2. It has:|(a) gear, being:|(i) a mast; and|(ii) a sail; and|(b) an oar.", []),
    ],
)
def test_conjunctions(lines, words):
    assert flagged("list-conjunction", clause(lines)) == words


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("2. It has:|(a) a mast;|(b) a sail,|(c) an oar; and|(d) a flag.", ["a sail,"]),
        ("2. It has:|(i) a mast|(ii) a sail; and|(iii) an oar.", ["a mast"]),
        ("2. It has:|2.1 a mast;|2.2 a sail.|2.3 an oar; and|2.4 a flag.", ["a sail."]),
        ("2. It has:|(a) a mast;|(b) a sail:|(c) an oar; and|(d) a flag.", ["a sail:"]),
        ("2. It has:|(a) a mast; and|(b) a sail;", ["a sail;"]),
        ("2. It has:|(a) a mast; 12|(b) a sail; and|(c) an oar.", []),
        ("2. It has:|(a) a mast|(b) a sail|(c) an oar.", []),
    ],
)
def test_punctuation(lines, words):
    assert flagged("list-punctuation", clause(lines)) == words


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (
            "2. It is paid in three (3) equal parts:|(a) now; and|(b) later.",
            ["three (3) equal parts"],
        ),
        (
            "2. Send these two papers: (i) a deed, (ii) a bill and (iii) a log.",
            ["these two papers"],
        ),
        (
            "2. Both of the following apply:|(a) x is;|(b) y is; and|(c) z is.",
            ["Both of the following"],
        ),
        (
            "2. It calls at the following four ports: Hull, Leith and Cork.",
            ["the following four ports"],
        ),
        ("2. It calls at three ports: Hull and Cork.", ["three ports"]),
        (
            "2. The Seller gives four warranties about the boat:|(a) title; and|(b) age.",
            ["four warranties"],
        ),
        ("2. The 3 (three) parts are:|- a mast; and|- a sail.", ["3 (three) parts"]),
        ("2. Any two of the following suffice:|(a) a deed;|(b) a bill; or|(c) a log.", []),
        ("2. It shall within the following three months:|(a) pay; and|(b) collect.", []),
        ("2. Each of the two parties shall:|(a) sign;|(b) pay; and|(c) leave.", []),
        ("2. It has two parts:|(a) gear:|(i) a mast; and|(ii) a sail; and|(b) a hull.", []),
    ],
)
def test_announced_counts(lines, words):
    assert flagged("list-count", clause(lines)) == words


@pytest.mark.parametrize(
    ("lines", "messages"),
    [
        (
            "2. Bring (i) a deed; (ii) a bill; and (iv) a log.",
            ["(iv) follows (ii), where (iii) is expected."],
        ),
        ("2. Bring (1) a deed, (2) a bill or (2) a log.", ["(2) is used twice in a row."]),
        ("2. Bring (A) a deed and (C) a log.", ["(C) follows (A), where (B) is expected."]),
        ("2. Bring (a) a deed, (a) a bill and (c) a log.", ["(a) is used twice in a row."]),
        ("2. Bring (a) a deed (i) signed and (ii) dated, and (b) one (1) or three (3) logs.", []),
        ("2. Bring (a) a deed, (b) a bill under clauses (a) and (d), and (c) a log.", []),
        ("2. Use.|2.1 Sail it.|2.2–2.4 [Reserved]|2.5 Moor it.", []),
        ("2. Use.|(a) Sail it.|(b) through (c) Not used.|(d) Moor it.", []),
        ("2. Use.|2.1 Sail it.|[Clause 2.2 has been deleted.]|2.3 Moor it.", []),
        ("2. Use.|2.1 Sail it.|2.3 Moor it. There is no clause 2.2.", []),
        ("2. Use.|2.1 Reserved.|2.3 Moor it.", ["2.3 follows 2.1, where 2.2 is expected."]),
    ],
)
def test_skips_and_explained_gaps(lines, messages):
    assert [each.message for each in findings("numbering", clause(lines))] == messages


def test_notes_under_a_table_follow_its_marks(tmp_path):
    rows = table(["Hull (1)", "5"], ["Mast (3)", "2"])
    notes = para("(1) Painted.") + para("(3) Varnished.")
    path = write_docx(tmp_path / "a.docx", para("1. Prices.") + rows + notes + rows + notes)
    assert flagged("numbering", path) == []


DATED = [["Date", "Sum"], ["1 May", "£5"], ["1 June", "£5"], ["1 July", "£5"]]


@pytest.mark.parametrize(
    ("count", "rows", "is_wrong"),
    [
        ("four", DATED, True),
        ("two", DATED, True),
        ("three", DATED, False),
        ("three", DATED[1:], False),
        ("three", [*DATED, ["Total", "£15"]], False),
        ("three", [["Date", "1 May", "1 June", "1 July"], ["Sum", "£5", "£5", "£5"]], False),
        ("two", [["Stage", "When"], ["First", "On order"], ["Second", "On launch"]], False),
    ],
)
def test_a_count_is_held_against_the_rows_of_a_table(count, rows, is_wrong, tmp_path):
    lead_in = para(f"1. The Buyer shall pay in the {count} parts shown in the table below:")
    path = write_docx(tmp_path / "a.docx", lead_in, table(*rows))
    assert flagged("list-count", path) == [f"{count} parts"] * is_wrong


def test_each_table_may_have_the_same_note(tmp_path):
    noted = table(["Hull (1)", "£5"]), para("(1) Prices exclude value added tax and carriage.")
    path = write_docx(tmp_path / "a.docx", para("1. The prices are these."), *noted, *noted)
    assert flagged("repeated-text", path) == []
