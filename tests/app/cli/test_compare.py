import json
import subprocess
import sys

import pytest

from stetline.api import versions
from stetline.api.comparing import compare_files
from stetline.formats.reading import read_document
from stetline.negotiation.answers import Answer, Decision
from stetline.redline import making
from stetline.storage.reviews import ReviewFile
from stetline_app.cli.main import main
from stetline_app.samples import sample_pair
from tests.docx_builder import inserted, para, write_docx


@pytest.fixture
def compare(capsys):
    def call(*words):
        try:
            status = main(["compare", *map(str, words)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def pair(tmp_path):
    return (
        write_docx(tmp_path / "old.docx", "Pay in 30 days.", "Seller shall insure it."),
        write_docx(tmp_path / "new.docx", "Pay in 45 days.", "Seller may insure it."),
    )


@pytest.fixture
def marked_pair(pair, settings_folder):
    ReviewFile(settings_folder, compare_files(*pair)).set({0: Answer(Decision.REJECT, "Bluff.")})
    return pair


def texts(path, tracked):
    return [paragraph.text for paragraph in read_document(path, tracked=tracked).paragraphs]


def test_untracked_edits_come_first_and_what_the_turn_broke_last(compare):
    out = compare(*sample_pair())[1]
    places = [
        out.index(words)
        for words in (
            "3 changes were not tracked\n  6.4 Security Incidents: Added: not [negation, logic]",
            "Tracked by Quillmere Legal, 8 Mar 2027",
            "[-shall-]{+may+}",
            "through “Security Incident”: 6.4",
            "It meant “Liability Cap”, which is now 10.2.",
            "New in this version\n  3.4: ",
        )
    ]
    assert places == sorted(places)


def test_the_review_as_json(compare):
    record = json.loads(compare(*sample_pair(), "--json")[1])
    assert [c["new"] for c in record["changes"] if c["untracked"]] == [
        "not",
        "Customer",
        "domestic",
    ]
    assert record["changes"][0]["tracked_by"][0]["author"] == "Quillmere Legal"
    assert record["changed_definitions"][0]["term"] == "Customer Data"
    assert record["stale_references"][0]["suggestion"] == "10.2"
    assert record["new_findings"][0]["rule"] == "amount-mismatch"


def test_the_review_can_be_left_out(compare, pair):
    assert compare(*pair, "--no-review")[1].endswith("Seller [-shall-]{+may+} insure it.\n")


def test_a_redline_is_saved_verified_and_signed(compare, pair, tmp_path):
    path = tmp_path / "out.docx"
    status, out, _ = compare(*pair, "-o", path, "--author", "Ann", "--ignore-case")
    assert (status, "Verified, ignoring case" in out) == (0, True)
    assert {revision.author for revision in read_document(path).revisions} == {"Ann"}
    assert [texts(path, "reject"), texts(path, "accept")] == [texts(p, "accept") for p in pair]


def test_an_unsound_redline_is_not_saved(compare, pair, tmp_path, monkeypatch):
    unsound = making.Redline(b"", ("It differs at 1.1.",), {}, ())
    monkeypatch.setattr(making, "make_redline", lambda *_: unsound)
    status, out, err = compare(*pair, "-o", tmp_path / "out.docx")
    assert (status, "It differs at 1.1." in err, "Verified" in out) == (3, True, False)
    assert not (tmp_path / "out.docx").exists()


def test_a_plain_redline_loads_nothing_of_the_review(pair, tmp_path):
    script = "import sys; from stetline_app.cli.main import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", script, "compare", *pair, "-o", tmp_path / "out.docx"]
    modules = subprocess.check_output(command, encoding="utf-8").split()
    unwanted = ("stetline.review.", "stetline.proofread.", "stetline.contract.analysis", "PySide6")
    unwanted += ("stetline.sentences.voters",)
    assert "stetline.redline.making" in modules
    assert [name for name in modules if name.startswith(unwanted)] == []


def test_the_table_holds_the_stored_decisions(compare, marked_pair, tmp_path):
    out = compare(*marked_pair, "-o", tmp_path / "a.csv", "--table", tmp_path / "a.docx")[1]
    assert "your decisions and notes" in out
    assert '"To reject","Bluff."' in (tmp_path / "a.csv").read_text(encoding="utf-8")
    assert "Bluff." in texts(tmp_path / "a.docx", "accept")


def test_a_counter_draft_undoes_what_was_rejected_and_holds_no_note(compare, marked_pair, tmp_path):
    path = tmp_path / "counter.docx"
    assert compare(*marked_pair, "--counter-draft", path)[0] == 0
    assert texts(path, "accept") == ["Pay in 30 days.", "Seller may insure it."]
    assert texts(path, "reject") == texts(marked_pair[0], "accept")
    assert not any(b"Bluff" in part.blob for part in read_document(path).package.parts)


def test_a_pdf_is_saved(compare, pair, tmp_path, application):
    assert compare(*pair, "-o", tmp_path / "a.pdf")[0] == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--table", "a.pdf"], ".docx or .csv"),
        (["--counter-draft", "a.docx"], "Nothing is decided"),
        (["-o", "a.docx", "--table", "a.docx"], "a name of its own"),
        (["new.docx", "-o", "a.docx"], "one revised version"),
        (["-o", "a.docx", "--author", " "], "--author"),
    ],
)
def test_a_call_that_cannot_be_met_saves_nothing(compare, pair, monkeypatch, words, cause):
    monkeypatch.chdir(pair[0].parent)
    status, out, err = compare(*pair, *words)
    assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True)
    assert sorted(pair[0].parent.iterdir()) == sorted(pair)


def test_several_versions_are_summed_up_in_the_order_given(compare, pair, monkeypatch):
    monkeypatch.setattr(versions, "core_count", lambda: 1)
    files = pair[0], pair[1].with_name("absent.docx"), pair[1], pair[0]
    status, out, err = compare(*files)
    assert (status, err.count("\n"), "absent.docx" in err) == (2, 1, True)
    assert "2 changes: 2 replacements\n  Time 1, obligation 1" in out
    found = json.loads(compare(*files, "--json")[1])["versions"]
    assert [each["changes"] and len(each["changes"]) for each in found] == [None, 2, []]


def test_an_untracked_run_of_typed_numbers_is_one_line(compare, tmp_path):
    clauses = ["It starts here.", "It goes on a while.", "It ends at last."]
    old = write_docx(tmp_path / "old.docx", *(f"{n}. {x}" for n, x in enumerate(clauses, 1)), "End")
    renumbered = (f"{n}. {x}" for n, x in enumerate(clauses, 2))
    new = write_docx(tmp_path / "new.docx", *renumbered, para("End", inserted("s")))
    assert "not tracked\n  2: 1 → 2 [renumbering], and 2 more to 4\n" in compare(old, new)[1]
