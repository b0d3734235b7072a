import pytest

from tests import docx_builder as word
from tests.proofreading.slips import findings, fixed, flagged

FLAGGED = [
    ("amount-mismatch", "Pay within thirty (60) days.", "thirty (60) days"),
    ("amount-mismatch", "Pay $450 (Five Hundred Dollars).", "$450 (Five Hundred Dollars)"),
    ("amount-mismatch", "Add one quarter percent (0.5%).", "one quarter percent (0.5%)"),
    ("amount-mismatch", "By the thirtieth (31st).", "thirtieth (31st)"),
    ("amount-mismatch", "Pay five pounds ($5).", "five pounds ($5)"),
    ("amount-mismatch", "Either: (1) wait one (2) days.", "one (2) days"),
    ("invalid-date", "It ends on June 31, 2027.", "June 31, 2027"),
    ("invalid-date", "It ends on 29 February 2027.", "29 February 2027"),
    ("invalid-date", "Pay on April 31 of each year.", "April 31"),
    ("invalid-date", "It ends on 31/02/2027.", "31/02/2027"),
    ("invalid-date", "It ends on Monday, 5 March 2027.", "Monday, 5 March 2027"),
    ("placeholder", "The fee is [●] a year.", "[●]"),
    ("placeholder", "The date is TBD.", "TBD"),
    ("placeholder", "It is dated ______, 2027.", "______"),
    ("placeholder", "Tell {party_name}. Pay {party_name}.", "{party_name}"),
    ("placeholder", "The Seller [and its Affiliates] shall pay.", "[and its Affiliates]"),
    ("unpaired-mark", "The Buyer (or its Trustee (if it has one); and", "("),
    ("unpaired-mark", "The Buyer or its Trustee) shall pay.", ")"),
    ("unpaired-mark", "Acme (the “Seller) shall pay.", "“"),
    ("unpaired-mark", "It covers (a) rent and b) rates.", ")"),
    ("repeated-word", "Pay the the fee.", "the the"),
    ("repeated-word", "The the fee is due.", "The the"),
    ("repeated-word", "A part of the of the fee is due.", "of the of the"),
    ("repeated-word", "It says that that the fee is due.", "that that"),
    ("repeated-word", "Tell the Seller Seller about it.", "Seller Seller"),
    ("sentence-capital", "The fee is due. the Buyer shall pay it.", "the"),
    ("sentence-capital", "See Exhibit A. each party agrees.", "each"),
    ("sentence-capital", "The fee is due.\n\nthe Buyer shall pay it on time.", "the"),
    ("spelling", "The Buyer shall recieve the goods.", "recieve"),
    ("spelling", "This Agreement is the Agreement, and the Agreemnet binds.", "Agreemnet"),
    ("missing-word", "Rent is due pursuant the Lease.", "pursuant the"),
]
QUIET = {
    "amount-mismatch": [
        "Pay between five and ten (10) days later, or two ten (10) day periods.",
        "Sixty-six and two-thirds percent (66.67%), one half (50%) or three times (3x).",
        "Pay Five Dollars and Twenty-Five Cents (US$5.25) or ten thousand euros (€10.000).",
        "It lasts one year (365 days), from Year One (2027).",
        "Choose one of two (1) cash, or (2) shares.",
    ],
    "invalid-date": [
        "It ends on 29 February 2028, on February 29 or on 12/31/2027.",
        "SECTION 32 MAY APPLY, and clause 32 may too.",
    ],
    "placeholder": [
        "The fee is [***].\n\n[ x ] Monthly\n\n[ ] Yearly\n\nBy: __________",
        "7.3 [Reserved]\n\n[Signature page follows]\n\nSee [2019] UKSC 4 and Article XXX.",
    ],
    "unpaired-mark": [
        'a) Supply a 12" pipe.\n\nb) Do it (either a) now or b) later).',
        "Executed as a deed ) ) )",
        "The fee (which is\n\n4\n\npayable monthly) is due.",
        "Add this: “The fee is due.\n\n“It is paid monthly.\n\n“It is in dollars.”",
        "[The Seller may:\n\n(a) wait.\n\n(b) sue.]",
        'Acme (the ”Seller") shall pay.',
    ],
    "repeated-word": [
        "It had had notice that that party would opt in in writing on on-site terms.",
        "Give the Supplier Supplier Data under Part 2, Part 2 shall say how.",
        "Name\tName",
    ],
    "sentence-capital": [
        "Acme, Inc. shall pay under No. 4, et seq. and under www.example.com. eBay agrees.",
        "The Seller shall:\n\n(a) deliver the goods to the site.\n\n(b) insure all of the goods.",
        "The Seller shall deliver all of the\n\n4\n\ngoods to the site on time.",
        "It has duties: 1. deliver the goods; 2. insure them.",
    ],
    "spelling": [
        "The arbitral designee shall novate unmatured and unwaived debts pari passu therefor.",
        "Its colour and color, organisation and organization, per annum, for the party(ies).",
        "Write to Jon Smyth at jon.smyht@exampel.com about the sub- licen- ces.",
        "Les parties ont exigé que cette convention soit rédigée en anglais.",
    ],
    "wrong-word": ["Any other then-current rate, or a sum rather then-owing."],
}


@pytest.mark.parametrize(("rule", "text", "slip"), FLAGGED)
def test_a_slip_is_flagged(rule, text, slip):
    assert flagged(rule, text) == [slip]


@pytest.mark.parametrize(("rule", "text"), [(r, t) for r, texts in QUIET.items() for t in texts])
def test_sound_drafting_is_left_alone(rule, text):
    assert flagged(rule, text) == []


@pytest.mark.parametrize(
    ("rule", "text", "mended"),
    [
        ("repeated-word", "Pay the the fee.", "Pay the fee."),
        ("sentence-capital", "It is due. the Buyer pays.", "It is due. The Buyer pays."),
        ("spelling", "Pay the invocie.", "Pay the invoice."),
        ("placeholder", "Pay. [Drafting note: check this] Then go.", "Pay. Then go."),
        ("wrong-word", "No STATUE OF FRAUDS applies.", "No STATUTE OF FRAUDS applies."),
        ("amount-mismatch", "Pay in ten (20) days.", None),
        ("sentence-capital", "It is due under. this deed.", None),
    ],
)
def test_a_fix_is_offered_only_where_it_is_sure(rule, text, mended):
    assert fixed(rule, text) == mended


def test_the_message_gives_both_values():
    (finding,) = findings("amount-mismatch", "Pay Two Thousand Dollars ($2,500.50).")
    assert finding.message == "The words say $2,000, but the figures say $2,500.50."


def test_two_slips_in_finished_paragraphs_do_not_cancel():
    text = "The fee (with tax is due.\n\nThe rent without tax) is not."
    assert sorted(flagged("unpaired-mark", text)) == ["(", ")"]


def test_one_misspelling_is_one_finding_and_a_personal_word_is_none():
    text = "Pay the invocie. Keep the invocie."
    assert [len(each.others) for each in findings("spelling", text)] == [1]
    assert flagged("spelling", text, personal_words=frozenset({"Invocie"})) == []


def test_each_comment_is_a_finding(tmp_path):
    noted = word.para("Pay now.", word.comment("They will never accept this"))
    (finding,) = findings("left-in", word.write_docx(tmp_path / "a.docx", "Title", noted))
    assert finding.text == "Pay now."
    assert finding.message.endswith("has been left in: “They will never accept this”")


def test_tracked_changes_are_one_finding(tmp_path):
    edited = word.para("Pay ", word.inserted("now"), word.deleted("later", author="Bob"))
    (finding,) = findings("left-in", word.write_docx(tmp_path / "a.docx", "Title", edited))
    assert finding.text == "now"
    assert finding.message.startswith("The file holds 2 tracked changes by Ann, Bob.")
