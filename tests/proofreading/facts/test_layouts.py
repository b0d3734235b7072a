"""Facts in tables, and in openings of other shapes."""

import pytest

from stetline.proofreading.checking import check_contract
from tests.docx_builder import table, write_docx
from tests.proofreading.facts.marked import OPENING, judged, judged_table
from tests.proofreading.slips import contract_of, findings, flagged


@pytest.mark.parametrize(
    "rows",
    [
        "Phase|Fee;Design|$4,000;Build|$9,500;Total fees|«$14,500»",
        "No.|Work|Cost (£);1|Loading|400;2|Storage|250.50;|TOTAL|«560.50»",
        "Item|2028|2029;Fuel|£10|£20;Tolls|£30|£40;Total|£40|«£70»",
        "Item|Sum;Fuel|£800;Tolls|£200;Subtotal|£1,000;VAT|£200;Grand total|«£1,300»",
        "Item|Sum;Fuel|£800;Tolls|£300;Subtotal|«£1,000»;VAT|£200;Total|£1,200",
        "Holder|Share;Ann|60%;Ben|30%;Total|«100%»",
        "Holder|Share;Ann|«60%»;Ben|30%;Cy|20%",
        "Item|Quantity|Unit price|Amount;Sacks|200|£4|«£900»;Pallets|10|£12|£120",
        "Task|Days|Fee;Survey|5|$6,000;Report|3|$3,600;Total|«9»|$9,600",
        "Item|Sum;Fuel|£800;Tolls|£200;Less discount|£100;Total|£900",
        "Item|Sum;Fuel|£800;Tolls|£200;Rebate|(£100);Total|£900",
        "Item|Sum;Fuel|£800;Tolls|[***];Ferries|£50;Total|£900",
        "Grade|Rate|Hours;Driver|£20|10;Loader|£15|5;Total|£18|15",
        "Item|Sum;Fuel|£8;Oil|£2;Subtotal|£10;Tolls|£3;Ferries|£4;Subtotal|£7;Total|£17",
        "Year|Rebate;One|40%;Two|50%",
        "Item|Sum;Fuel|£8;Oil|£2;Net|£10;VAT|£2;Total|£12",
        "Item|Sum;Fuel|£8;Oil|£2;Monthly total|£10;Annual total|£120",
        "Item|Sum;Fuel|£8;Oil|£2;Wash (optional)|£5;Total|£10",
        "Item|Sum;Fuel|£800;Tolls|£200;Total liability cap|£1,000,000",
        "Item|Amount;Total price|«£10,000»;Walls|£6,000;Roof|£4,500",
        "Item|Amount;Total price|£10,000;Walls|£6,000;Roof|£4,000",
        "Item|Amount;Total price|£10,000;Walls|£6,000;Liability cap|£4,500",
        "Item|Amount;Total price|£10,000;Walls|£6,000;Deposit|£500",
    ],
)
def test_a_table_adds_up(rows, tmp_path):
    found, expected = judged_table("wrong-total", rows.split(";"), tmp_path)
    assert found == expected


SIGNED = "\n\nIN WITNESS WHEREOF the parties have signed.\n\nASH LTD\n\nBy: ________\n\n"


@pytest.mark.parametrize(
    "draft",
    [
        "This deed is between Ash Ltd (“Seller”) and «Yew LLC» (“Buyer”)." + SIGNED,
        "PARTIES\n\n(1) Ash Ltd of Leeds (the “Seller”);\n\n(2) Yew plc (the “Buyer”); and\n\n"
        "(3) «Mira Okafor» of 4 Mill Lane, York (the “Guarantor”).\n\nThe Guarantor stands surety."
        f"{SIGNED}YEW PLC\n\nBy: ________",
        "Made by and among Ash Ltd, an English company (“Seller”), Yew LLC (“Buyer”) and «Yew "
        f"Capital LLC», its parent (“Parent”).{SIGNED}YEW LLC\n\nBy: ________",
        "Made between Ash Ltd (the “Seller”) and «Yew LLC» (the “Buyer”).\n\nYew LLC shall pay."
        f"{SIGNED}ASH LTD\n\nBy: ________",
        f"Made between Ash Ltd (“Seller”) and Mira Okafor (“Buyer”).{SIGNED}________\n\nMira"
        " Okafor",
        "Made between Ash Ltd (“Seller”) and Yew LLC (“Buyer”).\n\n[Signature page follows]",
        "Made between Ash Ltd (“Seller”) and Yew LLC (“Buyer”), a subsidiary of Fir Inc. "
        f"(“Parent”).{SIGNED}YEW LLC\n\nBy: ________",
    ],
)
def test_every_party_signs(draft):
    found, expected = judged("signature-block", draft, opening="")
    assert found == expected


def test_signature_blocks_side_by_side(tmp_path):
    def roles(*heads):
        rows = heads, ["Birch Freight Limited", "Elm Stores, Inc."], ["By: ______"] * 2
        path = write_docx(tmp_path / "a.docx", *OPENING.split("\n\n"), table(*rows))
        return flagged("signature-block", path)

    assert roles("CARRIER", "SHIPPER") == []
    assert roles("SHIPPER", "CARRIER") == ["SHIPPER"]


def test_a_cover_page_states_a_value(tmp_path):
    cover = table(["Deposit", "£500"], ["Start Date", "1 June 2028"])
    path = write_docx(tmp_path / "a.docx", cover, "The Buyer shall pay the Deposit of £600.")
    assert flagged("conflicting-value", path) == ["£600"]


def test_a_finding_gives_both_values_and_the_other_place():
    text = "1. Pay £500 (the “Deposit”).\n\n2. The Deposit of £600 is refundable."
    (finding,) = findings("conflicting-value", text)
    assert finding.message == "“Deposit” is £600 here, but £500 in clause 1."
    assert [each.at.paragraph.text[each.at.start : each.at.end] for each in finding.evidence] == [
        "£500"
    ]


def test_a_wrong_total_shows_its_working():
    (finding,) = findings("wrong-total", "Buy 30 crates at £4.50 each, making a total of £153.")
    assert finding.message == "30 crates at £4.50 come to £135, not £153."


def test_one_wrong_figure_is_one_finding():
    text = "Pay $500 (the “Deposit”). The Deposit of five hundred dollars ($600) is refundable."
    rules = [each.rule for each in check_contract(contract_of(text)).findings]
    assert rules == ["amount-mismatch"]
