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
    ],
)
def test_mixed_date_styles(draft):
    flagged, expected = judged("date-style", draft)
    assert flagged == expected
