import shutil
from pathlib import Path

import pytest

from stetline.storage.document_fingerprints import fingerprint_of
from stetline.storage.proofreading import Dismissals, ProofreadingChoices, ProofreadingFile
from tests.proofreading.slips import contract_of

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


LEASE = (
    "This lease is made on 3 March 2026 between Ida Fenwick and Tom Baker.\n"
    "The premises are the ground floor of Flat 2, 14 Mill Lane.\n"
    "The rent is £900 a month, the deposit is £1,000 and the fee is fifty pounds.\n"
    "Use the Old Mill, heat the Old Mill, and leave the Old Mill on the first of June.\n"
    "Service charge\n12.50\n"
    f"Notices go to ida@example.com under clause 4.2 within 30 days.{TERMS}"
)


def holds(earlier, later):
    choices = ProofreadingChoices().with_dismissed(earlier, ["k"], on=True)
    return choices.dismissed_in(later) == {"k"}


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("Ida Fenwick and Tom Baker", "Quillmere Ltd and Ostrava Bay LLC"),
        ("Ida Fenwick and Tom Baker", "Tom Baker and Ida Fenwick"),
        ("Ida Fenwick and Tom Baker", "[Landlord] and [Tenant]"),
        ("Baker", "Cook"),
        ("Flat 2", "Flat 3"),
        ("14 Mill", "16 Mill"),
        ("Mill Lane", "Park Lane"),
        ("ground floor", "first floor"),
        ("ida@", "jo@"),
    ],
)
def test_a_deal_that_differs_in_one_name_is_another(was, now):
    one, other = contract_of(LEASE), contract_of(LEASE.replace(was, now))
    assert (holds(one, other), holds(other, one)) == (False, False)


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("clause 4.2 within 30 days", "clause 5.1 within 45 days"),
        ("This lease", "Draft of 9 March, for Mr Baker\nThis lease"),
        ("Title passes", "Ownership passes"),
        (" and the fee is fifty pounds", ""),
        ("Ida Fenwick", "Ida  Fenwick"),
        ("3 March", "4 March"),
        ("2026", "2027"),
        ("£900", "£1,000"),
        ("fifty pounds", "sixty pounds"),
        ("first of", "second of"),
        ("12.50", "13.50"),
    ],
)
def test_a_draft_that_replaces_no_name_is_the_same(was, now):
    assert holds(contract_of(LEASE), contract_of(LEASE.replace(was, now)))


def test_a_deal_with_several_other_sums_and_dates_is_another():
    renewal = LEASE.replace("2026", "2031").replace("£900", "£980").replace("£1,000", "£1,200")
    assert not holds(contract_of(LEASE), contract_of(renewal))


TOWNS = "Ayr Bath Cork Derby Ely Frome Goole Hull Iver Jarrow Kendal Leeds Malton"
STANDARD_TERMS = "".join(
    f"The goods that are made in {town} shall be sent by road at the cost of the buyer.\n"
    for town in TOWNS.split()
)


@pytest.mark.parametrize(
    ("clause", "was", "now", "is_same"),
    [
        ("Notices go to the {}.", "Finance Director", "General Counsel", True),
        ("This is governed by the laws of {}.", "England", "Scotland", True),
        ("Any dispute shall be heard by one arbitrator in {}.", "London", "Paris", True),
        ("{}", "Tom Baker", "Ann Cook", False),
        ("Signed by {} as a deed on the day that is written above.", "Tom Baker", "Jo Day", False),
        ("All of these goods are sold to {} on the terms above.", "Oak Ltd", "Elm Ltd", False),
        ("All these goods are sold to {} (the “Buyer”) as they are.", "Jo Day", "Al Day", False),
        ("In all of these terms the word buyer means {} alone.", "Jo Day", "Al Day", False),
    ],
)
def test_a_party_is_told_from_other_capitals_late_in_a_contract(clause, was, now, is_same):
    drafts = (contract_of(STANDARD_TERMS + clause.format(each)) for each in (was, now))
    assert holds(*drafts) == is_same


@pytest.mark.parametrize(
    ("parties", "is_sure"),
    [
        ("Oak Ltd and Elm Ltd", True),
        ("Oak Inc., a Utah corporation, and Jo Day", False),
        ("Al Day and Jo Day", False),
    ],
)
def test_a_dismissal_without_identifiers_needs_both_parties_in_its_fingerprint(parties, is_sure):
    contract = contract_of(f"This is between {parties}.{TERMS}{STANDARD_TERMS}")
    fingerprint = fingerprint_of(contract.document)._replace(identifiers=None)
    choices = ProofreadingChoices(dismissals=(Dismissals(fingerprint, frozenset("k")),))
    assert bool(choices.dismissed_in(contract)) == is_sure


def test_parties_are_told_apart_in_a_script_without_capitals():
    deal = "甲方：北京青山公司\n" + TERMS
    assert not holds(contract_of(deal), contract_of(deal.replace("青山", "白河")))


def test_a_file_that_is_overwritten_may_change_its_sums_but_not_its_parties(tmp_path):
    def saved(text):
        (tmp_path / "lease.txt").write_text(text, encoding="utf-8")
        return contract_of(tmp_path / "lease.txt")

    first = saved(LEASE)
    assert holds(first, saved(LEASE.replace("£900", "£950")))
    assert not holds(first, saved(LEASE.replace("Baker", "Cook")))


def test_dismissals_can_be_restored_and_cleared(file):
    later = contract_of(NEXT_DRAFT)
    choices = file.update(lambda now: now.with_dismissed(later, ["k1"], on=False))
    assert choices.dismissed_in(contract_of(DRAFT)) == {"k2"}
    assert file.update(ProofreadingChoices.without_dismissals).dismissals == ()


def test_no_wording_is_stored(file):
    stored = file.records.path.read_text().lower()
    assert [word for word in DRAFT.lower().split() if len(word) > 4 and word in stored] == []


def test_two_windows_keep_each_others_choices(file, tmp_path):
    ProofreadingFile(tmp_path).update(lambda now: now.with_word("Offtake", known=True))
    choices = file.update(lambda now: now.with_rule("spelling", on=False))
    assert (choices.personal_words, choices.rules_off) == ({"offtake"}, {"spelling"})


def test_a_damaged_file_is_set_aside(file):
    file.records.path.write_text('{"format": 1, "dismissals": [3]}')
    assert file.load() == ProofreadingChoices()
    assert "[3]" in file.records.set_aside.read_text()


def test_the_first_format_still_opens(tmp_path):
    sample = Path(__file__).parent / "formats" / "proofreading-1.json"
    shutil.copy(sample, tmp_path / "proofreading.json")
    choices = ProofreadingFile(tmp_path).load()
    assert (choices.rules_off, choices.personal_words) == ({"placeholder"}, {"offtake"})
    for own in (DRAFT, NEXT_DRAFT):
        assert choices.dismissed_in(contract_of(own)) == {"0123456789abcdef0123"}
    for other in (DRAFT.replace("the site", "Mill Lane"), f"This is between Ida and Tom.{TERMS}"):
        assert choices.dismissed_in(contract_of(other)) == set()


def test_a_dismissal_without_identifiers_survives_others_and_gains_them(tmp_path):
    sample = Path(__file__).parent / "formats" / "proofreading-1.json"
    shutil.copy(sample, tmp_path / "proofreading.json")
    file, draft = ProofreadingFile(tmp_path), contract_of(DRAFT)
    file.update(lambda now: now.with_dismissed(contract_of(LEASE), ["lease"], on=True))
    file.update(lambda now: now.with_dismissed(draft, ["new"], on=True))
    assert file.load().dismissed_in(draft) == {"0123456789abcdef0123", "new"}
    assert all(each.fingerprint.identifiers for each in file.load().dismissals)


def test_the_sample_with_identifiers_opens(tmp_path):
    sample = Path(__file__).parent / "formats" / "proofreading-1-particulars.json"
    shutil.copy(sample, tmp_path / "proofreading.json")
    choices = ProofreadingFile(tmp_path).load()
    assert choices.dismissed_in(contract_of(LEASE)) == {"k"}
    assert choices.dismissed_in(contract_of(LEASE.replace("Baker", "Cook"))) == set()
