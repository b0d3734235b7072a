"""Figures that must agree with one another."""

import pytest

from tests.proofreading.facts.marked import judged


@pytest.mark.parametrize(
    "draft",
    [
        "The fee is «£12,000», payable as follows: £4,000 on signing, £4,000 on loading and "
        "£3,000 on delivery.",
        "The Shipper shall pay «$50,000» in four equal quarterly installments of $12,000.",
        "The price of «£9,000» is payable in two instalments of £4,000 and £4,500.",
        "“Price” means $60,000.\n\nThe «Price» shall be paid as follows:\n\n(a) $20,000 at "
        "closing; and\n\n(b) $30,000 a year later.",
        "The total charge is «£7,000». It is made up of £5,000 for haulage and £1,500 for storage.",
        "The Shipper shall pay $10,000 on signing and $15,000 on delivery, for a total of "
        "«$26,000».",
        "The price is «£30,000», of which £10,000 is due now and the balance of £25,000 on "
        "delivery.",
        "The fee is £12,000, payable as follows: £2,000 on signing and then two instalments of "
        "£5,000 each.",
        "The fee is £12,000, payable as follows: £2,000 on signing, £3,000 on loading and the "
        "balance on delivery.",
        "The fee is $10,000, payable in three equal installments of $3,333.33.",
        "The fee is $24,000, payable in monthly installments of $2,000.",
        "The rates are as follows: £500 for a lorry, £200 for a van and £100 for a car.",
        "The fee is £12,000, payable as follows:\n\n(a) £6,000 on signing; and\n\n(b) £6,000 on "
        "delivery.\n\nA late payment costs £50.",
        "Haulage\t£800\n\nStorage\t£150\n\nTotal\t«£980»",
        "Haulage\t£800\n\nStorage\t£150\n\nTotal\t£950",
        "The price of «£60,000» is payable in three instalments: £20,000 on 1 June 2028, £20,000 "
        "on 1 July 2028 and £25,000 on 1 August 2028.",
        "The Shipper shall pay «£36,000» by twelve monthly instalments of £2,500 each.",
        "The Shipper shall pay the price of «£45,000» as to £15,000 on order and £25,000 on "
        "delivery.",
        "The total price is «£45,000». The Shipper shall pay £15,000 on order, £15,000 on "
        "loading and £10,000 on delivery.",
        "The Shipper shall pay «£24,000» in four instalments, each of £5,000.",
        "The fee of «$20,000» is due in two parts, $12,000 on signing and $9,000 on completion.",
        "The Shipper shall pay:\n\n(a) £5,000 on order;\n\n(b) £5,000 on loading; and\n\n(c) "
        "£4,000 on delivery,\n\nmaking a total of «£15,000».",
        "The Shipper shall pay a total of «£15,000», being £5,000 on order and £9,000 on delivery.",
        "3. Price. The price is «£48,000», payable in four equal instalments of £11,000.",
        "3. Price. The Shipper shall pay «£48,000» as follows: (a) £12,000 on order; (b) £24,000 "
        "on delivery; and (c) £10,000 on acceptance.",
        "3. Price. The Shipper shall pay a deposit of £5,000 and a balance of £20,000, together "
        "making up the price of «£26,000».",
        "3. Price. The «£30,000» price is paid by a deposit of £10,000 followed by two payments "
        "of £12,000.",
        "3. Fee. The Shipper shall buy 1,000 units at a unit price of $12.50, for a total price "
        "of «$15,200».",
    ],
)
def test_parts_and_their_total(draft):
    flagged, expected = judged("wrong-total", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "Profits are shared «60%» to the Carrier and 45% to the Shipper.",
        "The price is payable as follows:\n\n(a) «25%» on order;\n\n(b) 50% on loading; and\n\n"
        "(c) 20% on delivery.",
        "The Carrier shall bear «seventy percent (70%)» of the cost and the Shipper the "
        "remaining forty percent (40%).",
        "The shares are held as to «50 per cent» by the Carrier, 30 per cent by the Shipper and "
        "30 per cent by staff.",
        "The Shipper shall pay «50%» of the fee on signing and 40% on completion.",
        "Profits are shared 33.3% to the Carrier, 33.3% to the Shipper and 33.3% to staff.",
        "The price is payable as follows: 25% on order, 50% on loading and the balance on "
        "delivery.",
        "The rebate is as follows: 40% in the first year and 50% in the second.",
        "The Shipper shall pay interest at 4% above base rate, or 8% after judgment.",
        "Profits are shared 60% to the Carrier and 40% to the Shipper, and losses 50% to each.",
        "On cancelling, the Shipper shall pay 25% of the fee if it gives a week’s notice and 50% "
        "if it gives less.",
        "The Shipper shall pay the price in three instalments of «20%», 30% and 40%.",
        "Revenue will be divided as follows: Carrier, «55%»; Shipper, 35%; and the agent, 15%.",
        "The Carrier owns «51%» of the depot and the Shipper owns the other 59%.",
        "The Shipper shall pay «25%» of the price on order, 25% on loading and the balance of "
        "60% on delivery.",
        "The cost of testing is split between the parties, «60 percent» to the Carrier and 50 "
        "percent to the Shipper.",
        "The Carrier will receive «65%» of net revenue and the Shipper will receive 45%.",
        "3. Costs. The parties shall bear the costs in these proportions: the Carrier «45%» and "
        "the Shipper 45%.",
        "3. Price. The price is paid «20 per cent» on order, 50 per cent on delivery and the "
        "final 20 per cent on acceptance.",
        "3. Royalties. Royalties are divided «70%» to the Carrier and 20% to the Shipper.",
        "3. Price. Payment is in full in two stages: «60%» in advance and 50% on delivery.",
        "The Shipper shall pay 50% of the cost of fuel and 40% of the cost of tolls.",
    ],
)
def test_shares_of_a_whole(draft):
    flagged, expected = judged("wrong-total", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "The Shipper shall pay for 20 days at $1,400 per day, for a total of «$26,000».",
        "The rent is £2,500 a month for 12 months, totalling «£32,000».",
        "The Shipper shall buy 50 pallets at £12 each («£650» in total).",
        "The deposit is 10% of the price of £50,000, being «£6,000».",
        "The charge is £1,000 plus VAT at 20%, making «£1,250».",
        "The fee is $10,000 per month («$125,000» per year).",
        "The charge is 40 x £15 = «£640».",
        "The total fee is «$9,000», being 30 hours at $250 per hour.",
        "The rent is £2,500 a month for two years, totalling £60,000.",
        "The Shipper shall pay for 20 days at $1,400 per day, up to a total of $25,000.",
        "The Shipper shall buy 50 pallets at £12 each plus £40 carriage, making a total of £640.",
        "The charge is £1,000 plus VAT at 20%, making £1,200.",
        "The Shipper shall pay $100 per load within 30 days, and hold cover for a total of "
        "$1,000,000.",
        "The Carrier shall work 40 days at a daily rate of $1,200, for a total fee of «$46,000».",
        "The fee is $150 per hour for 100 hours, or «$16,000» in total.",
        "The Shipper shall pay 12 monthly payments of $2,000, totaling «$26,000».",
        "The Shipper shall buy 300 sacks at £4.50 a sack, which comes to «£1,530».",
        "The annual fee is «$50,000» ($4,000 per month).",
        "Ten licences at £200 each cost «£2,200».",
        "The Carrier shall work 40 days at $1,200 a day, so the fee is «$46,000».",
        "The price of £10,000 less a discount of 10% is «£9,500».",
        "3. Fee. The fee for 15 days at $2,000 per day is «$32,000».",
        "3. Fee. The Carrier shall be paid $200 an hour for 120 hours, a total of «$22,000».",
        "3. Fee. The Shipper shall pay a monthly retainer of $5,000 for six months, for an "
        "aggregate fee of «$36,000».",
        "3. Fee. The price is £8,000 plus VAT of £1,600, which totals «£9,800».",
    ],
)
def test_arithmetic(draft):
    flagged, expected = judged("wrong-total", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "The hire runs from June 1, 2028 through «May 31, 2028».",
        "The term commences on 1 July 2028 and, unless ended sooner, expires on «30 June 2027».",
        "“Start Date” means 1 July 2028.\n\n“Expiry Date” means «30 June 2028».",
        "Hire begins on 1 July 2028. It continues until «1 January 2028».",
        "Work starts on 1 July 2028 (the “Start Date”).\n\nThe hire begins on the Start Date and "
        "ends on «1 June 2028».",
        "This Agreement expires on «31 December 2027».",
        "Loads move between 1 October 2028 and «1 March 2028».",
        "The term is «18 months», beginning on 1 July 2028 and ending on 30 June 2029.",
        "The «two-year» term starts on January 1, 2029 and expires on December 31, 2031.",
        "The trial runs from 1 June 2028 to 30 June 2028 (a period of «60 days»).",
        "The hire begins on 1 July 2028 and continues for «twelve (12) months» until 30 June 2030.",
        "The term is three years from 1 July 2028, ending on 30 June 2031.",
        "Delivery is brought forward from 1 July 2028 to 1 June 2028.",
        "The hire runs from 1 July 2028 to 30 June 2031 and then renews for one year.",
        "The hire runs from 1 July 2028 to 30 June 2031, unless ended on three months’ notice.",
        "The new hire starts on 1 July 2028, and the old hire ended on 30 June 2028.",
        "The Carrier shall provide the haulage from September 1, 2028 until «August 31, 2028».",
        "The term begins on September 1, 2028 and shall terminate on «March 1, 2028».",
        "The trial period will start on 1 September 2028 and will finish on «1 March 2028».",
        "The Carrier shall start work on 1 September 2028 and shall complete it by «1 March 2028».",
        "The hire starts on 1 September 2028.\n\nThe hire ends on «31 August 2028».",
        "This Agreement takes effect on 1 June 2028 and remains in force until «31 May 2028», "
        "unless ended sooner.",
        "The term is for the period beginning June 1, 2028 and ending «May 31, 2027».",
        "This Agreement has a term of «24 months» starting on 1 June 2028 and ending on 31 May "
        "2029.",
        "The Carrier is appointed for a «six-month» trial from 1 June 2028 to 28 February 2029.",
        "This Agreement starts on 1 June 2028 and lasts «two years», ending on 31 May 2031.",
        "The initial term is «five (5) years». It begins on 1 June 2028 and ends on 31 May 2031.",
        "The term runs from 1 June 2028 to 31 May 2029, a total of «18 months».",
        "3. Term. The engagement shall commence on January 15, 2029 and shall continue through "
        "«January 14, 2029».",
        "3. Term. The Carrier shall work during the period from March 1, 2029 to «February 28, "
        "2029».",
        "3. Term. The term, which begins on 1 March 2029, expires on «1 March 2028».",
        "3. Term. Supply lasts for a fixed period of «12 months» commencing on 1 April 2029 and "
        "expiring on 30 September 2030.",
        "3. Term. The pilot lasts «90 days», starting on 1 April 2029 and ending on 31 May 2029.",
        "3. Term. The term is «one year», that is, from 1 April 2029 until 31 March 2031.",
    ],
)
def test_dates_that_bound_a_term(draft):
    flagged, expected = judged("term-dates", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "The Carrier shall drive at least «50 hours» but no more than 40 hours a week.",
        "Each load has a minimum of «24» pallets and a maximum of 12 pallets.",
        "The fee will be between «$9,000» and $6,000.",
        "Notice must be given not more than 30 days nor less than «sixty (60) days» before the "
        "end.",
        "The minimum order is «500» units. The maximum order is 300 units.",
        "“Minimum Charge” means «£900».\n\n“Maximum Charge” means £600.",
        "The bonus shall be no less than «15%» of salary and shall not exceed 10% of salary.",
        "Each load has at least 12 pallets and at most 24 pallets.",
        "Notice must be given not less than 30 days and not more than three months before the end.",
        "The Carrier shall hold cover of at least £1,000,000 with an excess of not more than "
        "£5,000.",
        "The Carrier shall give at least 30 days’ notice and shall reply in no more than 5 days.",
        "The minimum order is 500 units. The maximum return is 300 units.",
        "The Carrier shall work a minimum of «30» and a maximum of 20 hours each week.",
        "The Carrier shall work no fewer than «30 hours» and no more than 20 hours per week.",
        "The Carrier shall devote at least «twelve (12) days», but not more than eight (8) days, "
        "each month.",
        "The fee is subject to a minimum of «$5,000» per month and a maximum of $3,000 per month.",
        "Orders must be at least «500» sacks and may not exceed 200 sacks.",
        "The minimum monthly fee is «$5,000» and the maximum monthly fee is $4,000.",
        "The Carrier shall work at least «30 hours» a week, up to a maximum of 20 hours a week.",
        "Goods must be kept at not less than «8» degrees and not above 2 degrees.",
        "3. Hours. The Carrier shall work a minimum of «forty (40) hours» and a maximum of "
        "thirty (30) hours per month.",
        "3. Hours. The Carrier shall provide between «60» and 40 hours each month.",
        "3. Price. The bonus is capped at $5,000, with a floor of «$8,000».",
        "3. Hours. The Carrier shall work at least «25 hours» per week but shall not work more "
        "than 20 hours per week.",
    ],
)
def test_a_minimum_and_a_maximum(draft):
    flagged, expected = judged("reversed-range", draft)
    assert flagged == expected


@pytest.mark.parametrize(
    "draft",
    [
        "Loads leave on 1 June 2028, 3 July 2028 and «August 7, 2028».",
        "Loads leave on 1 June 2028, on 3 July 2028 and then on «07/08/2028» from the depot.",
        "Loads leave on 1 June 2028 and on the 3rd day of July, 2028.",
        "Loads leave on «June 1, 2028» and 3 July 2028.",
        "Reports are due on 1 June 2028, «2028-07-03» and 4 August 2028.",
    ],
)
def test_mixed_date_styles(draft):
    flagged, expected = judged("date-style", draft)
    assert flagged == expected
