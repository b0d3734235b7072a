import pytest

from stetline.proofreading.checking import check_contract
from stetline.proofreading.common_causes import by_cause
from tests.proofreading.slips import contract_of, findings, fixed, flagged


@pytest.mark.parametrize(
    "sound",
    [
        "The tenant shall pay the rent to| the landlord each month.",
        "The tenant shall| pay the rent when it falls due.",
        "The agent acts on| behalf of the owner in every matter.",
        "The buyer shall tell no third| party of any fault.",
        "The buyer shall use| reasonable care at all times.",
        "The buyer shall give written| notice of any fault.",
        "The buyer shall pay within thirty| days of delivery.",
        "Any sum is payable by the| Buyer when it falls due.",
        "The Supplier| shall pack the goods, and the Supplier pays.",
        "The terms of this| Agreement bind both of the parties.",
        "The deposit is held in trust.| The agent may not spend it.",
        "It is payable under clause 4.| The agent may not spend it.",
        "It is due on demand (in writing).| If it is late, interest runs.",
        "The tenant pays all rates,| taxes and charges on the farm.",
        "The tenant keeps the keys;| the landlord keeps a copy of each.",
    ],
)
def test_a_lost_space_is_put_back(sound):
    assert fixed("missing-space", sound.replace("| ", "")) == sound.replace("|", "")


@pytest.mark.parametrize(
    "words",
    [
        "the workscope, any setoff and all healthcare",
        "an inexecutable or onsold order",
        "Birch.Net and www.birch.Trade and ann@birch.example",
        "the file rent.Schedule.xlsx",
        "Birch Co.Ltd and the U.S.Government",
        "PayPoint, inTouch and Allscript",
        "$1,000,000 at 10:30",
    ],
)
def test_names_addresses_and_compounds_lack_no_space(words):
    assert flagged("missing-space", f"The tenant shall pay for {words} when they are due.") == []


def test_many_lost_spaces_are_one_finding():
    text = "The tenant shallpay the rent tothe owner ofthe farm and shallkeep it in good order."
    (finding,) = by_cause(check_contract(contract_of(text))).findings
    assert (finding.rule, len(finding.evidence)) == ("missing-space", 4)


@pytest.mark.parametrize(
    ("sound", "word"),
    [
        ("The tenant undertakes | repay the deposit.", "to"),
        ("The tenant agrees not | sell the crop.", "to"),
        ("The owner is entitled | inspect the barn.", "to"),
        ("The owner has the right | terminate this lease.", "to"),
        ("The tenant shall use best efforts | sell the crop.", "to"),
        ("The owner has the right | audit the books.", "to"),
        ("The tenant shall pay as soon | possible.", "as"),
        ("The tenant shall pay no later | 30 days after harvest.", "than"),
        ("The tenant shall notify the Owner | writing of any flood.", "in"),
        ("The tenant may not sublet without the consent | the owner.", "of"),
        ("The owner may enter at | time during the day.", "any"),
        ("Each notice must | in writing.", "be"),
        ("Nothing here shall be construed | a sale.", "as"),
        ("The tenant is entitled | repayment of the deposit.", "to"),
        ("The rent is set out | Schedule 1.", "in"),
        ("The rent shall | paid monthly.", "be"),
        ("The owner will not | responsible for frost.", "be"),
        ("The tenant shall comply | all laws.", "with"),
        ("This lease is governed | the law of Ohio.", "by"),
        ("The rent is subject | a yearly review.", "to"),
        ("Pay within ten (10) days | the date of the bill.", "of"),
        ("Pay within 10 days | receipt of the bill.", "of"),
    ],
)
def test_a_missing_word_is_named(sound, word):
    (finding,) = findings("missing-word", sound.replace("| ", ""))
    assert finding.message.split("“")[1].split("”")[0] in sound.replace("|", word)


@pytest.mark.parametrize("joined", ["30days", "clause2", "legalfees", "900.Licensee"])
def test_a_space_lost_beside_a_number_or_a_role(joined):
    assert flagged("missing-space", f"The tenant shall see to {joined} if it is asked.") == [joined]


def test_a_missing_verb_or_unit():
    assert flagged("missing-word", "Pay within 30 of the date of the bill.") == ["within 30"]
    assert flagged("missing-word", "The Tenant shall the rent monthly.") == ["shall the"]


@pytest.mark.parametrize(
    "text",
    [
        "In no event shall the owner be liable.",
        "The parties agree supply terms each spring.",
        "A bill is deemed correct, and the tenant may proceed.",
        "The agent signs on their behalf this lease.",
        "It shall not subject the owner to any tax.",
        "His last will executed in May stands.",
        "The tenant may, if required, pay early.",
    ],
)
def test_whole_sentences_lack_no_word(text):
    assert flagged("missing-word", text) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Any favor is a favour, and favours end.", ["favor"]),
        ("Staff are authorized once an authorisation issues.", ["authorisation"]),
        ("It is canceled if cancelled at the centre or the center.", ["cancelled", "center"]),
        ("They fulfil what others fulfill in its defence.", ["fulfill"]),
        ("A licence is needed, and the license is free.", ["license"]),
        ("The programme covers each computer program.", []),
        ("The Labor Department may license labour under a licence.", []),
        ("It analyses what they analyze, for four hours.", []),
    ],
)
def test_mixed_spelling_is_a_note(text, words):
    found = findings("mixed-spelling", text)
    assert [(each.text, each.severity) for each in found] == [(word, "note") for word in words]
    assert all(each.evidence for each in found)


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("spelling", "The files are sent as gzip archives through the muxes, wirelessly."),
        ("spelling", "Each facilit(y)(ies) has a remedy (ies) in pro forma terms."),
        ("repeated-word", "Voicemail service included included"),
        ("sentence-capital", "Crates are returned. van Dijk Transport collects them."),
        ("sentence-capital", "Crates are returned. bolt Freight Ltd collects them."),
        ("sentence-capital", "It ends here.\n\n7\n\nsupplies of grain are then sold off."),
    ],
)
def test_trade_words_names_and_converted_pages_pass(rule, text):
    assert flagged(rule, text) == []


@pytest.mark.parametrize(
    ("word", "severity"), [("recieve", "warning"), ("catagories", "warning"), ("gzip", "note")]
)
def test_a_word_that_may_belong_to_a_trade_is_a_note(word, severity):
    text = f"The seller shall zip the files and use {word} for all of them."
    assert [each.severity for each in findings("spelling", text)] == [severity]


@pytest.mark.parametrize(("word", "severity"), [("the", "warning"), ("provide", "note")])
def test_in_plain_text_a_small_letter_may_be_a_lost_bullet(word, severity):
    text = f"The seller shall keep the records. {word} reports are sent to the buyer monthly."
    assert [each.severity for each in findings("sentence-capital", text)] == [severity]


def test_one_wrong_phrase_is_one_finding():
    text = "Ash has its principle office here. Birch has its principle office there."
    assert [len(each.others) for each in findings("wrong-word", text)] == [1]


def test_a_brand_and_a_coined_person_are_no_slips():
    text = "The seller shall send the goods by easyJet to Norwell Foods and to any novatees of it."
    assert flagged("missing-space", text) == flagged("spelling", text) == []
