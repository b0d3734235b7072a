import json
from pathlib import Path

import pytest

from stetline.formats.reading import read_document
from stetline_app.cli.main import main
from tests.docx_builder import write_docx

PAY = "The Buyer shall pay each invoice within {} days of its date."
OUT = Path("out.docx")


@pytest.fixture
def merge(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, period in (("base", "thirty"), ("Tax", "sixty"), ("IP", "ninety")):
        write_docx(tmp_path / f"{name}.docx", PAY.format(period))
    write_docx(tmp_path / "other.docx", "Minutes from our harvest festival committee")

    def call(*words):
        try:
            status = main(["merge", "-o", str(OUT), "base.docx", "Tax.docx", *words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


def test_an_open_conflict_is_listed_and_gives_status_one(merge):
    status, printed, _ = merge("IP.docx", "--json")
    (conflict,) = json.loads(printed)["conflicts"]
    assert (status, conflict["sentence"]) == (1, PAY.format("thirty"))
    assert [(each["author"], each["text"], each["merged"]) for each in conflict["versions"]] == [
        ("Tax", "sixty", True),
        ("IP", "ninety", False),
    ]


def test_a_copy_is_named_and_chosen(merge):
    status, printed, _ = merge(
        "IP.docx", "--name", "IP.docx", "Patents", "--choose", "1", "Patents"
    )
    assert status == 0
    assert "  Patents (merged): " in printed
    assert {each.author for each in read_document(OUT).revisions} == {"Patents"}


def test_it_is_saved_for_the_other_side(merge):
    merge("IP.docx", "--for-other-side", "--author", "Our Firm")
    saved = read_document(OUT)
    assert ({each.author for each in saved.revisions}, saved.comments) == ({"Our Firm"}, ())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["other.docx"], "other.docx: It is not a copy of base.docx"),
        (["--choose", "1", "Tax"], "There is no conflict 1"),
        (["IP.docx", "--choose", "1", "Bo"], "between Tax and IP, not Bo"),
        (["--name", "IP.docx", "Bo"], "not one of the copies"),
        (["--author", "Our Firm"], "need --for-other-side"),
    ],
)
def test_a_refusal_saves_nothing(merge, words, cause):
    status, _, error = merge(*words)
    assert (status, cause in error, OUT.exists()) == (2, True, False)
