import json

import pytest

from stetline_app.cli.main import main
from tests.docx_builder import write_docx

TEXT = "Ask the Elmsworth. Clerk of Acme Inc. Staff help."


@pytest.fixture
def sentences(capsys):
    def call(*words, status=0):
        try:
            assert main(["sentences", *map(str, words)]) == status
        except SystemExit as stop:
            assert stop.code == status  # noqa: PT017
        out, err = capsys.readouterr()
        return (out + err).splitlines()

    return call


def test_rules_apply_unless_turned_off(sentences, tmp_path):
    path = write_docx(tmp_path / "a.docx", TEXT)
    sentences("--abbreviation", "Elmsworth")
    sentences("--always-split", "Inc.", "Staff")
    assert sentences(path) == ["Ask the Elmsworth. Clerk of Acme Inc.", "Staff help."]
    assert sentences(path, "--no-rules") == ["Ask the Elmsworth.", "Clerk of Acme Inc. Staff help."]
    assert any("Your rule" in line for line in sentences(path, "--explain"))


def test_rules_are_listed_exported_removed_and_imported(sentences, tmp_path):
    listing = ["1. Never split between “Elmsworth.” and “Clerk”", "1 rule"]
    assert sentences("--never-split", "Elmsworth.", "Clerk") == sentences("--rules") == listing
    sentences("--export-rules", tmp_path / "ours.json")
    assert sentences("--remove-rule", 1) == ["0 rules"]
    assert sentences("--import-rules", tmp_path / "ours.json") == listing
    assert json.loads("".join(sentences("--rules", "--json")))["rules"][0]["kind"] == "join"


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["--remove-rule", 1],
        ["--abbreviation", ""],
        ["--never-split", "a.", " "],
        ["--import-rules", "absent.json"],
        ["a.txt", "--rules"],
    ],
)
def test_a_faulty_call_gets_one_line(sentences, words):
    assert len(sentences(*words, status=2)) == 1


def test_damaged_rules_cost_only_a_warning(sentences, settings_folder, tmp_path):
    (settings_folder / "sentence-rules.json").write_text("{")
    *found, warning = sentences(write_docx(tmp_path / "a.docx", TEXT))
    assert len(found) == 2
    assert "sentence-rules.set-aside-1.json" in warning
