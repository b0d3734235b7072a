import shutil
from pathlib import Path

import pytest

from stetline import FileError
from stetline.sentences.rules import RuleKind, SentenceRule
from stetline.storage.sentence_rules import SentenceRulesFile, export_rules, read_rules

FORMAT_1 = Path(__file__).parent / "formats" / "sentence-rules-1.json"
RULES = (
    SentenceRule(RuleKind.SPLIT, "Inc.", "Staff"),
    SentenceRule(RuleKind.JOIN, "Elmsworth.", "Clerk"),
    SentenceRule(RuleKind.ABBREVIATION, "Münch."),
)


def test_the_first_format_opens(tmp_path):
    shutil.copy(FORMAT_1, tmp_path / "sentence-rules.json")
    assert SentenceRulesFile(tmp_path).load() == read_rules(FORMAT_1) == RULES


def test_two_windows_keep_each_others_rules(tmp_path):
    one, other = SentenceRulesFile(tmp_path), SentenceRulesFile(tmp_path)
    one.add(RULES[:2])
    other.add(RULES[2:])
    assert one.remove(RULES[:1]) == RULES[1:]


def test_a_rule_takes_the_place_of_its_opposite(tmp_path):
    file, opposite = SentenceRulesFile(tmp_path), SentenceRule(RuleKind.JOIN, "Inc.", "Staff")
    file.add(RULES[:1])
    assert file.add([opposite]) == (opposite,)


def test_exported_rules_read_back_also_after_notepad_saved_them(tmp_path):
    path = tmp_path / "ours.json"
    export_rules(RULES, path)
    text = path.read_text(encoding="utf-8")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_text(text, encoding=encoding, newline="\r\n")
        assert read_rules(path) == RULES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[]", "holds no sentence rules"),
        ('{"format": 2, "rules": []}', "Another version"),
        ('{"format": 1, "rules": [{"kind": "join", "before": "a."}]}', "a word on each side"),
        ('{"format": 1, "rules": [{"kind": []}]}', "lacks its kind"),
    ],
)
def test_a_faulty_file_is_refused_on_import_and_set_aside_in_the_settings(tmp_path, content, cause):
    file = SentenceRulesFile(tmp_path)
    file.records.path.write_text(content)
    with pytest.raises(FileError, match=cause):
        read_rules(file.records.path)
    assert file.load() == ()
    assert file.records.set_aside.read_text() == content
