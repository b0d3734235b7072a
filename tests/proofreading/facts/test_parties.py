"""Who the parties are, who signs, and under what law."""

import pytest

from tests.proofreading.facts.marked import judged


@pytest.mark.parametrize(
    "draft",
    [
        "«Quarry Lane Dairies Ltd» shall keep the vehicles insured.",
        "The Shipper shall reimburse «Halden Partners LLC» for its fuel.",
        "All route data is the property of «Norwick Systems, Inc». and must be returned.",
        "«Tolley Corp». agrees to keep the rates secret.",
        "The Carrier shall not subcontract without the prior written consent of «Marlow Foods "
        "plc».",
        "Nothing in «this Deed» creates a partnership.",
        "«This Licence» may be signed in counterparts.",
        "Notices under «this Employment Agreement» must be in writing.",
        "The Carrier’s subsidiary, Birch Vans Ltd, shall do the loading.",
        "The Shipper shall pay into the account at Humber Bank plc.",
        "Oak Surety Ltd (the “Surety”) shall give a bond. Oak Surety Ltd shall renew it.",
        "Notices under this Haulage Agreement must be in writing, as this Section says.",
        "Exhibit A\n\nGUARANTY\n\nThis Guaranty is given to the Carrier.",
    ],
)
def test_a_name_from_a_precedent(draft):
    flagged, expected = judged("leftover-name", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "«The Carrier shall indemnify the Carrier» against all claims.",
        "«Shipper will promptly notify Shipper» of any loss.",
        "«The Carrier shall deliver a monthly report to the Carrier».",
        "«The Shipper shall not assign this Agreement without the prior written consent of the "
        "Shipper».",
        "«The Shipper may terminate this Agreement by written notice to the Shipper».",
        "All sums payable «by the Shipper to the Shipper» are net of tax.",
        "«The Carrier shall not assign its rights without the Carrier’s» consent.",
        "The Carrier shall pay the Carrier’s own costs.",
        "The Carrier shall return any goods delivered to the Carrier.",
        "The Carrier shall pay the Carrier Personnel weekly.",
        "The Carrier shall cause its drivers to report to the Carrier.",
        "The Carrier shall tell the Shipper to send the papers to the Carrier.",
    ],
)
def test_a_party_on_both_sides(draft):
    flagged, expected = judged("same-party", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "IN WITNESS WHEREOF the parties have signed.\n\nBIRCH FREIGHT LIMITED\n\nBy: ________\n\n"
        "«OAK RETAIL LLC»\n\nBy: ________",
        "Signed for and on behalf of Birch Freight Limited (the «Shipper») ________\n\nSigned "
        "for and on behalf of Elm Stores, Inc. ________",
        "«SHIPPER»:\n\nBirch Freight Limited\n\nBy: ________\n\n«CARRIER»:\n\nElm Stores, "
        "Inc.\n\nBy: ________",
        "Signed by the «Carrier», Elm Stores, Inc.: ________\n\nSigned by Birch Freight Limited: "
        "________",
        "CARRIER:\n\nBirch Freight Limited\n\nBy: ________\n\nSHIPPER:\n\nElm Stores, Inc.\n\n"
        "By: ________",
        "Birch Freight Limited\n\n“Carrier”\n\nBy: ________\n\nElm Stores, Inc.\n\n“Shipper”\n\n"
        "By: ________",
        "Signed for Birch Freight Limited ________\n\nSigned for the Shipper ________",
        "BIRCH FREIGHT LIMITED\n\nBy: ________\n\nELM STORES, INC.\n\nBy: Oak Managers LLC, its "
        "agent\n\nBy: ________",
    ],
)
def test_who_signs_and_as_what(draft):
    flagged, expected = judged("signature-block", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "Signed for Birch Freight Limited ________\n\nSigned for «Elm Retail Stores, Inc». "
        "________",
        "«BIRCH FREIGHT SERVICES LIMITED»\n\nBy: ________\n\nELM STORES, INC.\n\nBy: ________",
        "BIRCH FREIGHT LIMITED\n\nBy: ________\n\n«ELM STORES LLC»\n\nBy: ________",
        "The Carrier’s Dutch affiliate, Birch Freight B.V., may do the loading.",
        "Birch Freight GmbH, a subsidiary of the Carrier, may do the loading.",
    ],
)
def test_a_party_under_another_name(draft):
    flagged, expected = judged("party-name", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "This Agreement is governed by English law.\n\nThe laws of «Scotland» govern this "
        "Agreement.",
        "Texas law applies to this Agreement.\n\nThis Agreement shall be interpreted in "
        "accordance with the laws of «the State of Ohio».",
        "THIS AGREEMENT SHALL BE GOVERNED BY THE LAWS OF THE STATE OF TEXAS.\n\nThe governing "
        "law of this Agreement is «Delaware» law.",
        "The English courts have exclusive jurisdiction.\n\nAny dispute shall be brought only in "
        "the courts of «Paris».",
        "Suits must be brought exclusively in the courts in Travis County, Texas.\n\nThe courts "
        "of «Cook County, Illinois» are the sole and exclusive venue for any dispute.",
        "This Agreement is governed by English law.\n\nThis Agreement is construed under the "
        "laws of England and Wales.",
        "This Agreement is governed by Texas law.\n\nThe Shipper is organized under the laws of "
        "Delaware.",
        "This Agreement is governed by Texas law.\n\nThe arbitration clause is governed by the "
        "laws of England.",
        "This Agreement is governed by Texas law.\n\nExhibit A\n\nThis Note is governed by the "
        "laws of Ohio.",
        "The courts of England have exclusive jurisdiction.\n\nEach party submits to the "
        "exclusive jurisdiction of the courts of London.",
        "The courts of England have exclusive jurisdiction.\n\nThe courts of Texas have "
        "non-exclusive jurisdiction.",
        "The courts of England have exclusive jurisdiction.\n\nThe courts of Texas have "
        "exclusive jurisdiction over patent claims.",
    ],
)
def test_two_laws_or_two_courts(draft):
    flagged, expected = judged("conflicting-law", draft)
    assert flagged == expected
