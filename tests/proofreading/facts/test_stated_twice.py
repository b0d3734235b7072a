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
        "The Shipper shall pay a fixed fee of $48,000 (the “Fee”).\n\nThe Shipper shall pay the "
        "Fee of «$84,000» within 30 days.",
        "The Shipper shall pay a retainer (the “Retainer”) of $5,000 each month.\n\nThe Carrier "
        "shall credit the «$6,000» Retainer against its fees.",
        "The Shipper shall pay $5,000 on signing as a retainer (the “Retainer”).\n\nThe unused "
        "part of the «$6,000» Retainer is refundable.",
        "The Shipper shall pay $5,000 to the Carrier each month (the “Monthly Fee”).\n\nThe "
        "Monthly Fee («$5,500») is due in advance.",
        "The Shipper shall pay a monthly fee of $5,000.\n\nThe «$5,500» monthly fee is due in "
        "advance.",
        "In this Agreement, the “Cap” is £500,000.\n\nLiability shall not exceed the Cap, that "
        "is «£250,000».",
        "“Annual Fee” means the annual fee of £12,000 plus VAT.\n\nThe Annual Fee of «£21,000» "
        "is due in May.",
        "Deliveries begin on 1 June 2028 (the “Start Date”).\n\nThe first invoice is due on the "
        "Start Date, «1 July 2028».",
        "Deliveries begin on 1 June 2028 (“Go-Live”).\n\nThe first invoice is due on Go-Live («1 "
        "July 2028»).",
        "The “Long Stop Date” is 1 June 2028.\n\nIf nothing is loaded by «30 June 2028» (the "
        "Long Stop Date), either may withdraw.",
        "The first delivery date is 1 June 2028.\n\nThe Shipper shall clear its yard before the "
        "first delivery date of «8 June 2028».",
        "1. Either party may end this Agreement by giving thirty (30) days’ written notice.\n\n"
        "2. The Carrier shall keep working throughout the «sixty (60) day» notice period "
        "described in Section 1.",
        "1. Either party may end this Agreement on 30 days’ notice.\n\n2. If the Shipper gives "
        "«45 days»’ notice under Section 1, it shall pay all fees.",
        "1. Either party may end this Agreement on 30 days’ notice.\n\n2. The Shipper may pay in "
        "lieu of the «45 days»’ written notice that Section 1 requires.",
        "1. Either party may end this Agreement on 30 days’ notice.\n\n2. Section 1 requires «45 "
        "days»’ notice, which the Shipper may waive.",
        "1. Either party may end this Agreement on 30 days’ notice.\n\n2. On the expiry of the "
        "«45-day» notice given pursuant to Section 1, work stops.",
        "Either party may end this Agreement on 30 days’ written notice (the “Notice "
        "Period”).\n\nFees accrue during the Notice Period of «60 days».",
        "Either party may terminate this Agreement on 30 days’ written notice.\n\nFees accrue "
        "during the «60-day» notice period.",
        "Interest runs at 4% a year (the “Default Rate”).\n\nLate sums bear the Default Rate of "
        "«6%».",
        "1. The Shipper shall give 30 days’ notice of a move.\n\n2. The Carrier may end the hire "
        "on 10 days’ notice under clause 1.1 of the Lease.",
        "3. Licence fee. The Shipper shall pay an annual licence fee of £18,000 (the “Licence "
        "Fee”).\n\n4. Payment. The Licence Fee of «£16,000» is payable each January.",
        "3. Cap. The Carrier’s liability shall not exceed $250,000 (the “Liability Cap”).\n\n4. "
        "Insurance. The Carrier shall insure for at least the Liability Cap of «$200,000».",
        "3. Price. The price of the equipment is $75,000 (the “Purchase Price”).\n\n4. At "
        "closing the Shipper shall wire the Purchase Price in the amount of «$57,000».",
        "3. Fee. “Fee” means the sum of £9,000.\n\n4. On receipt of «£9,500», being the Fee, the "
        "Carrier shall start.",
        "3. The Shipper shall pay an advance of US$20,000.\n\n4. The Carrier shall set the "
        "advance of «US$25,000» against its invoices.",
        "3. This Agreement ends on 31 March 2030 (the “Expiry Date”).\n\n4. Stock left on the "
        "Expiry Date (being «30 April 2030») is returned.",
        "3. The first delivery is due on 4 June 2028 (the “First Delivery Date”).\n\n4. The yard "
        "must be ready by «14 June 2028», the First Delivery Date.",
        "3. The Carrier shall deliver by 4 June 2028 (the “Deadline”).\n\n4. If the Carrier "
        "misses the «June 14, 2028» Deadline, it pays a penalty.",
        "3. Termination. The Shipper may terminate this Agreement by giving the Carrier thirty "
        "(30) days’ prior written notice.\n\n4. Wind-down. The Carrier shall be paid for the "
        "«fifteen (15) days» of notice provided for in Section 3.",
        "3. Termination. Either party may terminate on three months’ notice.\n\n4. Handover. In "
        "the «six months»’ notice period under clause 3 the Carrier shall hand over.",
        "3. Termination. Either party may terminate on 30 days’ notice.\n\n4. Handover. After "
        "giving the notice of «45 days» required under Section 3, the Carrier shall hand over.",
        "3. Termination. Either party may terminate on 30 days’ notice.\n\n4. Handover. A notice "
        "of termination under Section 3 takes effect «60 days» after it is given.",
        "3. Termination. Either party may terminate on 30 days’ notice.\n\n4. Refund. The "
        "Carrier shall refund fees 60 days after a notice under Section 3.",
        "The Shipper may cancel on 30 days’ notice.\n\nThe 60-day notice period for price "
        "changes is fixed.",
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
        "Notices to the Shipper shall be sent to «900 Pecan Street, Austin, Texas 78107», marked "
        "for its counsel.",
        "The Shipper’s offices are at 900 Pecan Street, Suite 200, Austin.\n\nNotices go to the "
        "Shipper at «900 Pecan Street, Suite 220», Austin.",
        "Notices go to «27 Cable Road, Hull HU3 1RT».",
        "Invoices go to Elm Stores, Inc. at its offices at «90 Pecan Street», Austin, Texas.",
        "The Carrier’s company number is «04417792».",
        "Signed for Birch Freight Limited (No. «04471702») ________",
        "The Carrier is registered in England with company registration number «04417703».",
        "Payments must quote company number «04417720», being that of the Carrier.",
        "The Shipper (Texas file number 8012345) shall sign.\n\nThe Shipper’s file number, "
        "«8012354», must be shown.",
        "3. Notices. Notices to the Shipper must be delivered to «900 Pecan Avenue», Austin, "
        "Texas 78701.",
        "3. Notices. The Carrier’s address for notices is «27 Cable Road, Hull HU1 8RT».",
        "3. Notices. Notices must go to the Carrier at its registered office, «27 Harbour Road», "
        "Hull HU1 3RT.",
        "3. The Carrier (registered in England and Wales, number «04417072») is insured.",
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
        "The Shipper shall pay a fee of $12,000. Half of the «€12,000» fee is due on signing.",
        "The price is £410 per tonne. Any surcharge is added to the price of «USD 410» per tonne.",
        "The Shipper shall pay a total of £9,000, as to £4,000 now and «$5,000» later.",
        "The fee is ten thousand dollars ($10,000).\n\nA discount of «£500» is taken off the fee.",
        "3. Fees. The fee is $6,000 a month. Expenses above «£500» need approval, and expenses "
        "above $2,000 are not repaid.",
        "3. Fees. The Shipper shall pay 6,000 euros on signing. The «6,000 pounds» is not "
        "refundable.",
    ],
)
def test_a_sum_in_another_currency(draft):
    flagged, expected = judged("currency-slip", draft)
    assert flagged == expected
