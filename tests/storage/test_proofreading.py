import shutil
from pathlib import Path

import pytest

from stetline.storage.proofreading import Choices, ProofreadingFile
from tests.proofread.slips import contract_of

TERMS = """
The Seller shall deliver the goods to the site within ten days of each order.
The Buyer shall pay every undisputed invoice by the end of the following month.
Title passes on payment in full, and risk passes when the goods are unloaded.
Neither party is liable for a delay that is caused by events beyond its control.
Each party shall keep the other's information secret for three years.
This agreement is governed by the law of the place where the site lies.
"""
DRAFT = f"This is between Alder Mills Ltd and Birch Holdings, Inc.{TERMS}"
NEXT_DRAFT = DRAFT.replace("ten days", "five working days") + "No waiver is implied by delay."


@pytest.fixture
def file(tmp_path):
    file = ProofreadingFile(tmp_path)
    file.update(lambda now: now.with_dismissed(contract_of(DRAFT), ["k1", "k2"], on=True))
    return file


def test_a_dismissal_follows_the_contract_into_its_next_draft(file):
    assert file.load().dismissed_in(contract_of(NEXT_DRAFT)) == {"k1", "k2"}


@pytest.mark.parametrize(
    "other",
    [
        "The Landlord lets the flat to the Tenant for a year at the agreed rent.",
        DRAFT.replace("Birch", "Cedar"),
        "",
    ],
)
def test_it_does_not_reach_another_contract_or_another_deal_on_the_same_terms(file, other):
    assert file.load().dismissed_in(contract_of(other)) == set()


def test_dismissals_can_be_restored_and_cleared(file):
    later = contract_of(NEXT_DRAFT)
    choices = file.update(lambda now: now.with_dismissed(later, ["k1"], on=False))
    assert choices.dismissed_in(contract_of(DRAFT)) == {"k2"}
    assert file.update(Choices.without_dismissals).dismissals == ()


def test_no_wording_is_stored(file):
    stored = file.records.path.read_text().lower()
    assert [word for word in DRAFT.lower().split() if len(word) > 4 and word in stored] == []


def test_two_windows_keep_each_others_choices(file, tmp_path):
    ProofreadingFile(tmp_path).update(lambda now: now.with_word("Offtake", known=True))
    choices = file.update(lambda now: now.with_rule("spelling", on=False))
    assert (choices.personal_words, choices.rules_off) == ({"offtake"}, {"spelling"})


def test_a_damaged_file_is_set_aside(file):
    file.records.path.write_text('{"format": 1, "dismissals": [3]}')
    assert file.load() == Choices()
    assert "[3]" in file.records.set_aside.read_text()


def test_the_first_format_still_opens(tmp_path):
    sample = Path(__file__).parent / "formats" / "proofreading-1.json"
    shutil.copy(sample, tmp_path / "proofreading.json")
    choices = ProofreadingFile(tmp_path).load()
    assert (choices.rules_off, choices.personal_words) == ({"placeholder"}, {"offtake"})
    assert choices.dismissed_in(contract_of(NEXT_DRAFT)) == {"0123456789abcdef0123"}
