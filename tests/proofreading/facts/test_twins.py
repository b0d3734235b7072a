"""Slips in the wordings of five kinds of contract, each with a twin that is right."""

import re
from pathlib import Path

import pytest

from stetline.proofreading.options import Options
from stetline.proofreading.rules.facts import RULES
from tests.docx_builder import table, write_docx
from tests.proofreading.slips import contract_of, flagged

OPENINGS = {
    "supply": "This Agreement is dated 12 January 2028 and is made between Ashdown Ceramics "
    "Limited (company number 05512908), whose registered office is at 8 Kiln Lane, Stoke ST4 2QP "
    "(the “Manufacturer”), and Norcott Retail plc, whose registered office is at 120 Market "
    "Street, York YO1 8RS (the “Distributor”). // This Agreement is governed by English law.",
    "licence": "This License Agreement (this “Agreement”) is entered into as of February 1, 2028 "
    "by and between Quillon Systems, Inc., a Delaware corporation (“Licensor”), and Redfern "
    "Logistics LLC (“Licensee”). // This Agreement is governed by the laws of Florida.",
    "lease": "THIS LEASE is made on 4 May 2028 // BETWEEN: // (1) GRANGE ESTATES LIMITED, with "
    "company number 02245817 (the “Landlord”); and // (2) MOSS & FINCH LLP (the “Tenant”). // "
    "This Lease is governed by the law of England and Wales.",
    "loan": "Tidewater Capital Corporation (the “Lender”) and Bexley Tools, Inc. (the “Borrower”) "
    "enter into this Agreement as of March 15, 2028. // Virginia law governs this Agreement.",
    "employment": "This Agreement is made on 9 June 2028 between Calloway Instruments Ltd (the "
    "“Employer”) and Priya Nandakumar (the “Employee”).",
}


def twins():
    sections = Path(__file__).with_name("twins.txt").read_text(encoding="utf-8").split("\n\n")
    for heading, *drafts in map(str.splitlines, sections[1:]):
        yield from ((heading.strip("[]"), draft) for draft in drafts)


def findings_of(draft, side, folder):
    opening, body = re.sub(r"\{(.*?)\|(.*?)\}", side, draft).split(": ", 1)
    blocks = f"{OPENINGS[opening]} // {body}".split(" // ")
    source = "\n\n".join(blocks)
    if " ; " in body:
        rows = ([row.split(" ; ") for row in each.split(" / ")] for each in blocks)
        laid_out = (table(*each) if len(each) > 1 else each[0][0] for each in rows)
        source = write_docx(folder / "draft.docx", *laid_out)
    contract = contract_of(source)
    found = (each for rule in RULES for each in rule.check(contract, Options()))
    return [each for each in found if each.severity != "note"]


@pytest.mark.parametrize(("rule", "draft"), list(twins()))
def test_the_slip_is_flagged_and_its_twin_is_not(rule, draft, tmp_path):
    assert findings_of(draft, r"\2", tmp_path) == []
    if rule != "quiet":
        (finding,) = findings_of(draft, r"\1", tmp_path)
        assert finding.rule == rule
        assert finding.evidence or rule == "same-party"


SIGNED = "\n\nBEXLEY TOOLS, INC.\n\nBy: ________"


def test_a_party_of_an_opening_with_no_between_must_sign():
    draft = OPENINGS["loan"].replace(" // ", "\n\n") + SIGNED
    assert flagged("signature-block", draft) == ["Tidewater Capital Corporation"]


def test_a_line_to_sign_on_an_attached_form_is_no_signature_page():
    form = "\n\n1. The Borrower shall draw by notice.\n\nEXHIBIT A\n\nPlease lend us the money."
    assert (
        flagged("signature-block", OPENINGS["loan"].replace(" // ", "\n\n") + form + SIGNED) == []
    )
