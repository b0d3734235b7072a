from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stetline
from stetline.proofreading.checking import check_contract
from stetline_resources import resource
from tests.proofreading.slips import contract_of

SLIPS = "1. Fees\n\n1.1 The buyer shall pay the Setup Fee as the the seller asks in Section 1.4."


def sample(version):
    found = stetline.proofread(resource("samples", f"Services Agreement v{version}.docx"))
    return [(each.clause, each.rule, each.severity, each.fix) for each in found]


def test_the_samples_findings():
    assert sample(1) == sample(3) == []
    assert sample(2) == [
        ("1.1", "left-in", "warning", None),
        ("3.4", "amount-mismatch", "error", None),
        ("8.1", "undefined-term", "warning", None),
        ("8.2", "repeated-word", "error", "the"),
        *[("10.2", "left-in", "warning", None)] * 2,
        ("Schedule 1, 5", "reference-caption", "error", "10.2"),
    ]


def test_the_library_call_takes_its_choices_as_arguments(tmp_path):
    path, master, shares = tmp_path / "a.txt", tmp_path / "master.txt", []
    path.write_text(SLIPS)
    master.write_text('"Setup Fee" means $5.')
    found = stetline.proofread(
        path, master=master, rules_off=["repeated-word"], progress=shares.append
    )
    assert [(each.rule, each.clause, each.text) for each in found] == [
        ("broken-reference", "1.1", "1.4")
    ]
    assert shares == sorted(shares)
    assert shares[-1] == 1
    with pytest.raises(ValueError, match="no rule “speling”"):
        stetline.proofread(path, rules_off=["speling"])
    with pytest.raises(stetline.Cancelled):
        stetline.proofread(path, cancel=lambda: True)


def test_a_slip_keeps_its_key_in_the_next_draft():
    def keys(text):
        return [finding.key for finding in check_contract(contract_of(text)).findings]

    assert len(set(keys(SLIPS))) == 3
    assert keys("1. Scope\n\n" + SLIPS.replace("1. F", "2. F").replace("1.1", "2.1")) == keys(SLIPS)


def test_one_slip_is_reported_by_one_rule():
    text = "“Effective Date” means today. The Effective Date is when all pay the Efective Date fee."
    assert [each.rule for each in check_contract(contract_of(text)).findings] == ["term-variant"]


def test_another_language_gets_one_notice_and_the_other_rules():
    text = "1. Der Käufer zahlt den Preis.\n\n3. Die Ware ist mit der Post zu senden."
    report = check_contract(contract_of(text))
    assert [finding.rule for finding in report.findings] == ["numbering"]
    assert "in German" in report.notices[0]


PIECES = """“ ” " ( ) . , - ’s means the this of and Section Sections Schedule Article IV A
    1 1. 1.1 2. 0 (a) (i) (c) Fee Setup Date Ltd Agreement agreement Contents
    ² ٣ İ ß""".split()  # noqa: SIM905


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from([*PIECES, *[" ", "\n\n"] * 6, *(f" {p} " for p in PIECES)]), max_size=40
    )
)
def test_any_text_is_checked_and_every_finding_lies_in_its_paragraph(pieces):
    with suppress(stetline.FileError):
        for finding in check_contract(contract_of("".join(pieces))).findings:
            assert 0 <= finding.start <= finding.end <= len(finding.paragraph.text)
