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
        "The Carrier shall send its reports to «Brantley Logistics, Inc». each month.",
        "The Carrier shall keep the information of «Brantley Logistics LLC» secret.",
        "«Brantley Logistics, Inc». will own all route data.",
        "The Carrier shall indemnify «Brantley Logistics, Inc». against all claims.",
        "«Brantley Logistics LLC» owns all reports that the Carrier prepares under this Agreement.",
        "«Brantley Logistics, Inc». may audit the Carrier’s records.",
        "Nothing makes the Carrier an employee of «Brantley Logistics LLC».",
        "The Carrier assigns all rights in the reports to «Brantley Logistics LLC».",
        "«Brantley & Sons Co». shall insure the goods.",
        "«Brantley Holdings Limited» shall pay each invoice.",
        "If any part of «this Guarantee» is void, the rest stands.",
        "«This Sublease» binds the parties’ successors.",
        "The parties may amend «this Statement of Work» only in writing.",
        "«This Purchase Order» is the entire agreement.",
        "«This Non-Disclosure Agreement» is the entire agreement.",
        "Oak Couriers Ltd will collect the keys.",
        "3. IP. All work product belongs to «Corvane Analytics, Inc». on creation.",
        "3. Secrecy. The Carrier shall not disclose the plans of «Corvane Analytics, Inc». to "
        "anyone.",
        "3. Reports. The Carrier shall report each month to «Corvane Analytics, Inc». on the "
        "work under this Agreement.",
        "3. Expenses. «Corvane Analytics, Inc». will repay the Carrier’s travel costs.",
        "3. Title. Title to the goods passes to «Corvane Bakeries Limited» on delivery.",
        "3. Work. The Carrier shall perform the services for «Corvane Bakeries Limited» with care.",
        "3. Assignment. Neither party may assign «this Franchise Agreement».",
        "3. Assignment. Neither party may assign its rights under «this Charterparty».",
        "3. Assignment. The terms of «this Promissory Note» bind successors.",
        "3. Assignment. The terms of «this Tenancy» bind successors.",
        "3. Bank. The Shipper shall pay by transfer to the Carrier’s account with Corvane Bank "
        "plc.",
        "3. Audit. The accounts are audited by Corvane LLP.",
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
        "«The Carrier shall invoice the Carrier» monthly.",
        "Within ten days «the Shipper shall reimburse the Shipper» for fuel.",
        "«The Carrier shall indemnify and hold harmless the Carrier» from all claims.",
        "«The Carrier shall give the Carrier» ten days’ notice.",
        "«The Carrier assigns to the Carrier» all rights in the reports.",
        "«The Carrier shall defend, indemnify and hold the Carrier» harmless.",
        "«The Carrier shall deliver the Goods to the Carrier» on Mondays.",
        "«The Carrier shall keep the Carrier» informed of delays.",
        "«The Carrier warrants to the Carrier» that it is insured.",
        "If a load is late, «the Carrier must report the delay in writing to the Carrier».",
        "3. Indemnity. «The Carrier will indemnify the Carrier» against any claim.",
        "3. Notice. «The Shipper must give written notice of any defect to the Shipper» within "
        "five days.",
        "3. Fees. «The Shipper shall pay the fee to the Shipper» monthly.",
        "3. Fees. «The Shipper agrees to compensate the Shipper» for delay.",
        "3. Fees. «The Shipper shall be liable to the Shipper» for delay.",
        "3. Fees. «The Shipper shall buy the goods from the Shipper».",
        "3. Fees. «The Carrier shall obtain the Carrier’s» approval before any detour.",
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
        "«SHIPPER»:\n\nBirch Freight Limited\n\nBy: ________\n\nCARRIER:\n\nElm Stores, Inc.\n\n"
        "By: ________",
        "Signed by the «Carrier», Elm Stores, Inc.: ________\n\nSigned by Birch Freight Limited: "
        "________",
        "CARRIER:\n\nBirch Freight Limited\n\nBy: ________\n\nSHIPPER:\n\nElm Stores, Inc.\n\n"
        "By: ________",
        "Birch Freight Limited\n\n“Carrier”\n\nBy: ________\n\nElm Stores, Inc.\n\n“Shipper”\n\n"
        "By: ________",
        "Signed for Birch Freight Limited ________\n\nSigned for the Shipper ________",
        "BIRCH FREIGHT LIMITED\n\nBy: ________\n\nELM STORES, INC.\n\nBy: Oak Managers LLC, its "
        "agent\n\nBy: ________",
        "SIGNED by Birch Freight Limited as «Shipper» ________\n\nSIGNED by Elm Stores, Inc. "
        "________",
        "Signed for and on behalf of Birch Freight Limited, the «Shipper»: ________ Director\n\n"
        "Signed for and on behalf of Elm Stores, Inc.: ________ Director",
        "Signed for and on behalf of the «Shipper», Birch Freight Limited: ________ Director\n\n"
        "Signed for and on behalf of Elm Stores, Inc.: ________ Director",
        "Signed for and on behalf of Birch Freight Limited ________\n\nSigned for and on behalf "
        "of «Tolley Mills Limited» ________",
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
        "Signed for and on behalf of «Birch Freight plc»: ________\n\nSigned for Elm Stores, "
        "Inc. ________",
        "Signed for and on behalf of «Birch Freight LLP»: ________\n\nSigned for Elm Stores, "
        "Inc. ________",
        "Signed for and on behalf of «Birch Limited»: ________\n\nSigned for Elm Stores, Inc. "
        "________",
        "Signed for and on behalf of «Birch Freight (UK) Limited»: ________\n\nSigned for Elm "
        "Stores, Inc. ________",
        "BIRCH FREIGHT LIMITED\n\nBy: ________\n\n«ELM STORES CORPORATION»\n\nBy: ________",
        "BIRCH FREIGHT LIMITED\n\nBy: ________\n\n«ELM MARKETS, INC».\n\nBy: ________",
        "Birch Freight Ireland Limited, which is a member of the Carrier’s group, may do the "
        "loading.",
        "The Carrier may subcontract to Birch Freight LLC, its sister company in Ohio.",
        "Elm Stores Ltd is the Shipper’s UK affiliate and may place orders.",
        "The Carrier is wholly owned by Birch Freight plc.",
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
        "This Agreement is governed by the law of England and Wales.\n\nAny dispute arising out "
        "of this Agreement shall be decided under the law of «Scotland».",
        "This Agreement is governed by the law of England and Wales.\n\n«Irish» law governs this "
        "Agreement and any dispute about it.",
        "This Agreement is governed by the law of England and Wales.\n\nThis Agreement and any "
        "non-contractual obligations are subject to «French» law.",
        "This Agreement is governed by Texas law.\n\nThe parties agree that the laws of «Ohio» "
        "apply to this Agreement, except for its conflict of laws rules.",
        "This Agreement is governed by Texas law.\n\nThe parties choose «Ohio» law to govern "
        "their rights.",
        "Any action must be brought only in the state courts in Albany, New York.\n\nThe parties "
        "consent to the exclusive venue of the federal courts in «Dallas», Texas.",
        "The courts of Texas alone may hear a dispute.\n\nEach party agrees to sue only in the "
        "courts of «Ohio».",
        "This Agreement is governed by Texas law.\n\nThe Carrier shall comply with the laws of "
        "Mexico that apply to this Agreement.",
        "This Agreement is governed by Texas law.\n\nThe lease of the depot is governed by the "
        "laws of Ohio.",
        "This Agreement is governed by Texas law.\n\nThe guarantee given under this Agreement is "
        "governed by the laws of Ohio.",
        "This Agreement is governed by English law.\n\nPersonal data processed under this "
        "Agreement is subject to the laws of Ireland.",
        "3. General. The validity and performance of this Agreement shall be determined in "
        "accordance with the law of Scotland.\n\n4. Law. This Agreement is governed by the law "
        "of «England and Wales».",
        "3. Disputes. New Jersey law shall govern any dispute under this Agreement.\n\n4. Law. "
        "This Agreement is governed by the laws of «the State of New York».",
        "3. Disputes. This Agreement, including any claim about it, is to be interpreted "
        "according to German law.\n\n4. Law. This Agreement is governed by the law of «England "
        "and Wales».",
        "3. Venue. The state and federal courts located in Delaware shall have exclusive "
        "jurisdiction.\n\n4. Forum. Any lawsuit shall be filed exclusively in «King County, "
        "Washington».",
        "3. Venue. Only the courts of Scotland may decide a dispute.\n\n4. Forum. The «Irish» "
        "courts have sole jurisdiction over disputes.",
    ],
)
def test_two_laws_or_two_courts(draft):
    flagged, expected = judged("conflicting-law", draft)
    assert flagged == expected
