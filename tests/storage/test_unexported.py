import os
import shutil
from pathlib import Path

import pytest

from stetline.formats.transcripts.reading import read_speech
from stetline.proofreading.checking import check_contract
from stetline.proofreading.options import Options
from stetline.storage.records import clear_work
from stetline.storage.unexported import BreaksFile, FixesFile, fix_names, restored
from tests.proofreading.slips import contract_of

FORMATS = Path(__file__).parent / "formats"
DRAFT = """This lease is between Ida Fenwick and Tom Garrow.
The tenant shall keep the the receipt for the deposit.
The landlord shall insure the building against fire and and flood."""
TALK = "Ann: We paid the zebra keeper. Then we left."


def opened(folder, text=DRAFT):
    contract = contract_of(text)
    findings = check_contract(contract, Options(frozenset({"spelling"}))).findings
    names = {finding.text: name for finding, name in fix_names(findings).items()}
    return FixesFile(folder, contract.document), names


@pytest.fixture
def folder(tmp_path):
    file, names = opened(tmp_path)
    file.set([names["the the"]], chosen=True)
    breaks = BreaksFile(tmp_path, read_speech(TALK))
    breaks.set({21: True, 3: False})
    breaks.set({3: None})
    breaks.set_threshold(0.6)
    return tmp_path


def test_fixes_follow_a_contract_and_reach_no_other_deal(folder):
    for own in (DRAFT, f"It is agreed as follows.\n{DRAFT}"):
        file, names = opened(folder, own)
        assert file.load() == {names["the the"]}
    assert opened(folder, DRAFT.replace("Garrow", "Quill"))[0].load() == set()


def test_breaks_belong_to_the_same_words(folder):
    assert BreaksFile(folder, read_speech(f"{TALK}\n")).load() == ({21: True}, 0.6)
    assert BreaksFile(folder, read_speech(f"{TALK} Yes.")).load() == ({}, None)


def test_the_files_are_private_hold_no_words_and_are_cleared(folder):
    paths = list(folder.glob("*/*.json"))
    stored = "".join(path.name + path.read_text() for path in paths).lower()
    assert not [word for word in ("zebra", "fenwick", "receipt", "the the") if word in stored]
    assert os.name == "nt" or {path.stat().st_mode & 0o777 for path in paths} == {0o600}
    assert (clear_work(folder), list(folder.glob("*/*.json"))) == (2, [])


def test_a_damaged_file_is_set_aside_and_named(folder):
    file = BreaksFile(folder, read_speech(TALK))
    file.records.path.write_text('{"format": 1, "breaks": [[1]]}')
    stored, trouble = restored("breaks", file.records, file.load, None)
    assert (stored, file.records.set_aside.name in trouble) == (({}, None), True)


def test_format_1_opens(tmp_path):
    for name in ("fixes", "breaks"):
        shutil.copytree(FORMATS / f"{name}-1", tmp_path / name)
    file, names = opened(tmp_path, f"It is agreed as follows.\n{DRAFT}")
    assert file.load() == {names["the the"]}
    assert BreaksFile(tmp_path, read_speech(TALK)).load() == ({21: True}, 0.6)
