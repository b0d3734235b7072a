"""Facts that a contract gives twice."""

import pytest

from tests.proofreading.facts.marked import judged


@pytest.mark.parametrize(
    "draft",
    [
        "“Retainer” means $8,000.\n\nThe Shipper shall pay the Retainer («$8,500») in advance.",
        "The Shipper shall pay $6,000 per month (the “Fee”).\n\nThe «$6,500» Fee is not "
        "refundable.",
        "The Price is £40,000.\n\nThe Shipper shall pay the Price, being «£44,000», on delivery.",
        "The Shipper shall pay a signing bonus of $5,000.\n\nThe signing bonus of «$7,500» is "
        "refundable.",
        "A bond in the amount of ten thousand dollars ($10,000) (the “Bond”) is due.\n\nThe "
        "Bond, in the amount of «$12,000», is held in trust.",
        "Liability is limited to £1 million (the “Cap”).\n\nClaims above the Cap of «£1,500,000» "
        "fail.",
        "“Launch Date” means 1 June 2028.\n\nLoading starts on the Launch Date («1 July 2028»).",
        "Work starts on May 9, 2028 (the “Start Date”).\n\nRent runs from «May 19, 2028», the "
        "Start Date.",
        "The “Handover Date” is 3 July 2028.\n\nKeys are due by the Handover Date, which is «3 "
        "June 2028».",
        "This Agreement, dated «9 May 2028», replaces all others.",
        "A breach may be cured within 20 days (the “Cure Period”).\n\nNo claim lies in the "
        "«30-day» Cure Period.",
        "1. Either party may end this Agreement on thirty (30) days’ notice.\n\n2. Fees run "
        "during the «45-day» notice period in Section 1.",
        "1. The Shipper may cancel on three months’ notice.\n\n2. The notice period of «six "
        "months» under clause 1 may be waived.",
        "1. The Shipper may cancel on 30 days’ notice.\n\n2. Notice under clause 1 must be given "
        "at least «60 days» ahead.",
        "1. The Carrier shall cure a breach within 10 days.\n\n2. If it is not cured within the "
        "«15 days» allowed by Section 1, the Shipper may sue.",
        "Either party may terminate this Agreement on 30 days’ notice.\n\nEither party may "
        "terminate this Agreement at any time by giving «60 days»’ written notice to the other.",
        "The Shipper shall pay each invoice within 30 days of receipt.\n\nInvoices are payable "
        "within «45 days» of receipt.",
        "The Shipper shall pay £900 (the “Deposit”).\n\nThe Deposit of £900.00 is refundable.",
        "The Shipper shall pay £900 (the “Deposit”).\n\nThe Carrier may keep £200 of the Deposit.",
        "The Shipper shall pay £900 (the “Fee”).\n\nIf the fleet grows, the Fee shall be £1,200.",
        "The Fee is £900 for the first year.\n\nThe Fee is £950 for the second year.",
        "The Shipper shall pay a fee of £50 for storage and a fee of £70 for loading.",
        "The Fee is $1,000 per month.\n\nThe Fee is $12,000 per year.",
        "The trial lasts one year (the “Trial”).\n\nThe 12-month Trial is free.",
        "1. The Shipper may cancel on 30 days’ notice.\n\n2. The Carrier shall refund within 10 "
        "days of a notice under clause 1.",
        "1. The Shipper may cancel on 30 days’ notice, and the Carrier on 90 days’ notice.\n\n2. "
        "The 90 days’ notice required by clause 1 may be waived.",
        "The Shipper may terminate this Agreement on 30 days’ notice.\n\nThe Shipper may "
        "terminate this Agreement on 5 days’ notice if the Carrier is insolvent.",
    ],
)
def test_a_value_stated_in_two_ways(draft):
    flagged, expected = judged("conflicting-value", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "Notices to the Carrier go to «72 Cable Road», Hull HU1 3RT.",
        "Notices to the Shipper go to «900 Pecan Street, Austin, Texas 78710».",
        "If to the Shipper:\n\nElm Stores, Inc.\n\n«990 Pecan St.»\n\nAustin, TX 78701",
        "Notices go to «27 Cable Street», Hull HU1 3RT.",
        "The Carrier’s registered office is at 27 Cable Road, Hull.\n\nServe the Carrier at its "
        "registered office at «5 Dock Lane», Goole.",
        "Invoices must name Birch Freight Limited (registered number «04417720»).",
        "The Carrier, registered in England and Wales under no. «5521908», holds the licence.",
        "The Shipper’s EIN is 74-1234567.\n\nForms must show the Shipper’s EIN, «74-1234576».",
        "Notices to the Carrier go to 27 Cable Rd, Hull HU1 3RT.",
        "The Carrier shall load at its depot at 5 Dock Lane, Goole DN14 5AA.",
        "The Carrier shall deliver to the warehouse at 31 Cable Road, Hull HU1 3RX.",
        "The Carrier (company no. 4417702) has VAT number 123456789.",
        "The Carrier’s parent is Oak Group plc (company number 09990001).",
    ],
)
def test_an_address_or_a_number_given_in_two_ways(draft):
    flagged, expected = judged("conflicting-details", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "The Shipper shall pay $4,000 (the “Fee”).\n\nThe Fee of «€4,000» is due today.",
        "The cap is £50,000.\n\nClaims over «$50,000» fail.",
        "All sums are in pounds sterling. Storage costs «$40» a day.",
        "Loading costs $90.\n\nStorage costs $40.\n\nCleaning costs «£25».\n\nWaiting costs $15.",
        "Loading costs £90 and storage costs «€40».",
        "Loading costs £90. Storage costs £40. Waiting costs £15. The cap is $100,000 or its "
        "equivalent.",
        "The price is £100 (about €115), or $130 if paid in the United States.",
        "Loading costs £90. Storage costs £40. Calais tolls are €20 and Lille tolls €15.",
    ],
)
def test_a_sum_in_another_currency(draft):
    flagged, expected = judged("currency-slip", draft)
    assert flagged == expected
