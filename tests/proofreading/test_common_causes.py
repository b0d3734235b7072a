from stetline.proofreading.checking import check_contract
from stetline.proofreading.common_causes import by_cause
from tests.proofreading.slips import contract_of


def report(*kinds):
    lines = [f"Nothing happens before the {k} Date, or after the {k} Date passes." for k in kinds]
    lines.append("The seller shall also repay the Marketing Budget when asked.")
    return check_contract(contract_of("\n\n".join(lines)))


def test_missing_definitions_are_one_warning_and_a_leftover_stays_apart():
    joined, leftover = by_cause(report("Start", "Review", "Audit")).findings
    assert (joined.severity, leftover.text) == ("warning", "Marketing Budget")
    assert joined.message.startswith("3 terms are not defined")
    assert [each.label for each in joined.evidence] == ["Start Date", "Review Date", "Audit Date"]
    assert len(joined.others) == 5


def test_two_are_not_joined():
    assert len(by_cause(report("Start", "Review")).findings) == 3


def test_a_dismissal_neither_lapses_nor_hides_a_later_slip():
    four = report("Start", "Review", "Audit", "Renewal")
    dismissed = four.findings[0]
    apart, joined, _ = by_cause(four, {dismissed.key}).findings
    assert apart is dismissed
    assert joined.key == by_cause(report("Review", "Audit", "Renewal")).findings[0].key
    assert joined.key != by_cause(four).findings[0].key


def test_unused_entries_of_a_glossary_are_one_warning():
    text = "“Barn” means a shed. “Paddock” means a field. “Weir” means a dam. Nothing is let."
    (joined,) = by_cause(check_contract(contract_of(text))).findings
    assert joined.message.endswith("left from a precedent: “Barn”, “Paddock”, “Weir”.")


def test_a_renamed_definition_is_one_finding():
    text = (
        "“Outlook” means the monthly forecast of sales.\n\n"
        "The seller shall send the Sales Forecast, and shall keep the Sales Forecast current.\n\n"
        "The buyer may rely on the Sales Forecast when it orders."
    )
    (finding,) = check_contract(contract_of(text)).findings
    assert finding.message.endswith("Is “Outlook” meant, which is defined but never used?")


def test_three_undefined_terms_among_many_defined_are_three_oversights():
    names = [f"Lot {first}{second}" for first in "BCDFG" for second in "aeiouyxz"]
    lines = [f"“{name}” means a field. We let {name}." for name in names]
    lines += [
        f"We pay on the {k} Date or when the {k} Date is past." for k in ("Start", "End", "Audit")
    ]
    found = by_cause(check_contract(contract_of("\n\n".join(lines)))).findings
    assert [f.text for f in found if f.rule == "undefined-term"] == [
        "Start Date",
        "End Date",
        "Audit Date",
    ]
