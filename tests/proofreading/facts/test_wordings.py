"""Further ways to word a fact, each with a slip and most with a sound twin."""

import pytest

from tests.proofreading.facts.marked import judged, judged_table
from tests.proofreading.slips import findings

LOAN = (
    "LOAN AGREEMENT\n\nDated 5 May 2028\n\nThis is made between Ash Capital plc of 7 Quay Road, "
    "York YO1 7HH (the “Lender”) and Mira Raman of 2 Elm Row, Oban (the “Borrower”).\n\n"
)


@pytest.mark.parametrize(
    ("rule", "draft"),
    [
        ("wrong-total", "The Shipper shall pay «$5,400» a month for 150 vans at $30 per van."),
        ("wrong-total", "The price of $10,000 less a 10% discount gives a net fee of «$9,500»."),
        ("wrong-total", "The annual fee of «£40,000» is payable by quarterly payments of £12,000."),
        ("wrong-total", "The annual fee of £40,000 is payable by quarterly payments of £10,000."),
        ("wrong-total", "Interest at 5% a year on £200,000 is «£12,000» a year."),
        ("wrong-total", "Interest at 5% a year on £200,000 is £5,000 a half-year."),
        ("wrong-total", "The fee is £600 a year for each of 5 bays, a total of «£3,600»."),
        ("wrong-total", "It shall pay «10%» now, 85% monthly as work proceeds and 10% at the end."),
        ("wrong-total", "It shall pay 50% now and 25% monthly."),
        (
            "wrong-total",
            "The fee is «$3,600», in twelve installments of $320, increased by at least 1% a year.",
        ),
        ("wrong-total", "It buys 60 crates priced at £45 each, so that «£2,900» is payable."),
        ("wrong-total", "The Shipper shall pay «£36,000» over three years, at £10,000 a year."),
        ("wrong-total", "The deposit is «$45,000», which is 10% of the $400,000 price."),
        ("conflicting-value", "It pays a toll fee of £40. It loses the toll fee («£44») if late."),
        ("term-dates", "The first «twelve months» (1 March 2029 to 31 August 2029) are a trial."),
        ("term-dates", "The driver has «ten weeks» of leave, from 3 July 2028 to 27 August 2028."),
        ("conflicting-value", "Hire runs from the date of this Agreement, «18 May 2028»."),
        (
            "conflicting-value",
            "Between the date of this Agreement, 18 May 2028 and June, it idles.",
        ),
        ("conflicting-details", "Write to the Carrier at «27 Cable Road, Leeds LS1 4AB»."),
        ("currency-slip", "The fee is US$400. The Carrier shall refund the fee of «C$400»."),
        ("currency-slip", "The fee is C$400. The deposit is $90. The toll is $7."),
        ("date-style", "Loads leave on 1 June 2028, on «1st July 2028» and on 1 August 2028."),
        ("leftover-name", "The Shipper shall tell «Ashgrove Holdings Limited» of any damage."),
        ("leftover-name", "If «Marlow Ferries Ltd» fails to pay, the Carrier may sell the load."),
        ("leftover-name", "The Carrier may audit the records of «Distributor» once a year."),
        ("leftover-name", "The Shipper shall send the money to Northgate Bank plc."),
        ("party-name", "It may use Birch Freight Inc., a separate company under common control."),
        ("wrong-total", "It receives 40% off vans, 35% off lorries and 30% off parts."),
        ("wrong-total", "It is drawn as to «15%» on order, 45% on launch and 45% on delivery."),
        ("same-party", "«The Carrier may stop work after giving the Carrier» two days’ notice."),
    ],
)
def test_in_a_contract_of_carriage(rule, draft):
    found, marked = judged(rule, draft)
    assert found == marked


@pytest.mark.parametrize(
    ("rule", "draft"),
    [
        ("term-dates", "1. Expiry. This Agreement shall expire on «5 May 2027»."),
        ("leftover-name", "1. The Borrower shall send her accounts to «Northgate Bank plc»."),
        ("party-name", "By: ________\n\n«Mira Rahman»"),
        ("party-name", "Mira Raman may name her brother, Dev Raman."),
    ],
)
def test_in_a_loan(rule, draft):
    found, marked = judged(rule, draft, LOAN)
    assert found == marked


@pytest.mark.parametrize(
    "rows",
    [
        ["Ovens|$8,000", "Mixers|$2,000", "Trade-in|$1,500", "Total|$8,500"],
        ["Ovens|$8,000", "Mixers|$2,000", "Trade-in|$1,500", "Total|«$8,600»"],
        ["Ovens|£8,000", "Mixers|£2,000", "Total including VAT at 20%|£12,000"],
        ["Bread|$1.2 million", "Cakes|$0.8 million", "Pies|$450,000", "Total|$2.5 million"],
        ["Bread|$1.2 million", "Cakes|$0.8 million", "Pies|$450,000", "Total|«$2.6 million»"],
    ],
)
def test_a_total_may_deduct_add_tax_or_be_rounded(rows, tmp_path):
    found, marked = judged_table("wrong-total", rows, tmp_path)
    assert found == marked


def test_a_landlord_is_no_piece_of_land():
    draft = "Keys go to the Landlord at «7 Quay Street», York YO1 7HH."
    found, marked = judged("conflicting-details", draft, LOAN.replace("Lender", "Landlord"))
    assert found == marked


def test_an_address_may_follow_a_number_and_having():
    opening = LOAN.replace("plc of", "plc, with company no. 06634210 and having its office at")
    draft = "Write to the Lender at «7 Quay Road, York YO7 1HH»."
    found, marked = judged("conflicting-details", draft, opening)
    assert found == marked


def test_a_name_keeps_its_stop_in_a_message():
    (finding,) = findings("leftover-name", f"{LOAN}1. Norland Apps, Inc. shall pay the fee.")
    assert finding.message.startswith("“Norland Apps, Inc.” is")
