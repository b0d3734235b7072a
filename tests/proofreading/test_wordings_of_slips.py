"""Each slip is written as {wrong=>right}. Only the wrong wording may draw a finding."""

import re

import pytest

from tests.proofreading.slips import findings, flagged

FRONT = "1. Sale. The Seller sells the boat.|2. Insurance. The Buyer shall insure it.|"
ATTACHED = "|Schedule 1 – Prices|A hull costs £400.|Schedule 2 – Ports|It calls at Hull."
PAGE_ENDS = "|4. Other. It is in the|7|dock of the|8|port of the|9|town."
SLIPS = {
    "broken-reference": [
        "3. End. It ends on (i) loss or (ii) sale; in the case of {(iii)=>(ii)}, at once.",
        "3. Use. It has:|(1) a mast; and|(2) a sail.|Items (1) and {(3)=>(2)} are lent.",
        "3. Use. It meets Section 8.2 and Exhibit F{=> of the Charter Agreement}.",
        "3. Log. It has (i) hours and (ii) its miles under item {(v)=>(i)}.",
        "3. Cover. Work that fails {Section 11=>Section 2} is done again.",
        "3. Cover.|3.1 It floats.|3.2 Notwithstanding Section {3.7=>3.1}, it may sink.",
    ],
    "reference-direction": [
        "3. Use. The {above=>below}-mentioned Section 4 applies.|4. Tax. Due.",
        "3. Cost. It is £9 (the “Price”).|4. Tax. The Price (as defined {below=>above}) is net.",
        "3. Tax. The Price, as defined {above=>below}, is net.|4. Cost. It is £9 (the “Price”).",
    ],
    "reference-caption": [
        "3. Survival. Section {1=>2}, Insurance, survives.",
        "3. Route. It is in paragraph 1 of Schedule {1=>2} (Ports)." + ATTACHED,
        "3. Fees and Taxes|3.1 Fees. Pay.|3.2 Taxes. File.|4. End. Section {3.2=>3.1} (Fees) ends.",
        "3. Past. {Section 2 (Sale)=>Section 2 (Sale) of those heads} still binds.",
    ],
    "reference-subject": [
        "3. Proof. The Buyer shall show the insurance that clause {1=>2} requires.",
        "3. Proof. If the Buyer fails to insure as required by clause {1=>2}, the sale ends.",
        "3. Interest. It is 6%.|4. Dates. Interest calculated under clause {2=>3} is due monthly.",
        "3. Proof. Nothing in the insurance clause (Section {1=>2}) bars a claim.",
        "3. Payment. Cash is due.|4. Late. A sum not paid in accordance with clause {2=>3} grows.",
        "3. Secrecy. Tell nobody.|4. End. The duty of confidentiality in Section {2=>3} survives.",
        "3. Cost. The prices are set out in Schedule {2=>1}." + ATTACHED,
    ],
    "self-reference": [
        "3. Risk. Unless clause {3=>2} applies, risk passes at once.",
        "3. Cap. It is £9. This limit does not apply to claims under Section {3=>2}.",
        "3. Risk. This Section 3 does not limit Section {3=>2}.",
        "3. Price.|(a) It is fixed.|(b) Subject to paragraph {(b)=>(a)}, it may rise.",
    ],
    "reference-style": ["3. End. Section 1 and Section 2 survive, as does this {Clause=>Section}."],
    "numbering": [
        "3. Log. It states {(b)=>(a)} the hours and (b) the miles.",
        "3. Log. It states (i) the hours and {(i)=>(ii)} the miles.",
        "3. Log. It states (a) hours, (b) miles, (c) ports and {(b)=>(d)} crew.",
        "3. Log. It states (a) hours (b) miles {(d)=>(c)} ports.",
    ],
    "list-conjunction": [
        "3. Hire. It is suspended while:|(a) it leaks;{=> or}|(b) it is held.",
        "3. Cover. It does not apply to faults that:|(a) are old;{=> or}|(b) are small.",
        "3. Use. The Buyer shall not:|(a) race it;|(b) lend it;{=> or}|(c) paint it.",
        "3. End. It ends if the following conditions are met:|(a) it sinks;{=> and}|(b) we ask.",
        "3. Gear. It has:|(a) a mast;{ and=>}|(b) a sail;|(c) an oar; and|(d) a flag.",
    ],
    "list-punctuation": ["3. Gear. It has (a) a mast; (b) a sail{,=>;} (c) oars; and (d) a flag."],
    "list-count": [
        "3. Delay. The Buyer has {two=>three} remedies if it is late:|(a) x;|(b) y; or|(c) z.",
        "3. Ports. It sails to {two=>three} ports, namely Hull, Leith and Cork.",
        "3. Work. The refit has {four=>three} phases (design, build and trial).",
        "3. Tests. {Three=>Two} tests apply to each hull:|(a) load; and|(b) leak.",
        "3. End. It ends in {either=>any} of these cases:|(a) loss;|(b) sale; or|(c) fire.",
    ],
    "stray-punctuation": [
        "3. Price. The Buyer shall pay the{,=>} price.",
        "3. Price. The Buyer shall pay {$=>}$500.",
        "3. Price. It is due on sale{ ,=>, }and no sooner.",
    ],
    "missing-stop": ["3. Price. The Buyer shall pay it monthly{,=>.}|4. Law. Ohio law applies."],
    "editing-debris": [
        "3. Risk. The Buyer bears loss {and =>}or damage.",
        "3. Logs. The Buyer shall {deliver =>}provide its logs.",
        "3. Cost. The Buyer shall pay for {to =>}the fuel.",
        "3. End. It ends on {not less than =>}at least ten days’ notice.",
        "3. Claims. The Buyer shall tell us of any {the =>}claim.",
        "3. Risk. It passes on {upon =>}sale.",
        "3. Price. It is due within {thirty (30) =>}sixty (60) days.",
        "3. Price. The Buyer shall pay {$500 =>}$600 a day.",
        "3. Price. The Buyer shall pay the price{ and=>}.",
    ],
    "repeated-text": [
        "3. Risk. Risk passes on loading. Title passes later. {Risk passes on loading.=>}",
        "3. Post. Any notice must be sent by post.|4. Tax. It is extra.|"
        "5. Mail. Any notice {shall be sent by post=>is dated}.",
    ],
}


def contract(lines, side=1):
    text = re.sub(r"\{(.*?)=>(.*?)\}", lambda match: match[side], FRONT + lines)
    return text.replace("|", "\n\n")


@pytest.mark.parametrize(
    ("rule", "lines"), [(rule, each) for rule, wordings in SLIPS.items() for each in wordings]
)
def test_a_slip_and_its_sound_twin(rule, lines):
    assert len(flagged(rule, contract(lines))) == 1
    assert flagged(rule, contract(lines, side=2)) == []


@pytest.mark.parametrize(
    ("rule", "lines"),
    [
        ("broken-reference", "3. Law. The Bribery Act 2010 applies. Each shall obey section 6."),
        ("broken-reference", "3. Law. The Port Code, title 2, subchapter E, section 7.4 applies."),
        ("broken-reference", "3. Loan. There is a mortgage. Section 8.4 of it governs sales."),
        ("broken-reference", "3. Use. It obeys the Port Byelaws, paragraph 4.2."),
        ("broken-reference", "3. Build. It meets Eurocode 2, clause 9.1."),
        ("broken-reference", "3. Loan. Its owner’s loan agreement continues (see Section 7.3)."),
        ("broken-reference", "3. Yard. The yard’s standard terms apply here, except clause 4.2."),
        ("broken-reference", "3. Past. There is a deed, whose Schedule 3 and clause 5.1 bind."),
        ("broken-reference", "[Clauses 3 to 4 were deleted by agreement.]|5. Use. Sail it."),
        ("numbering", "Clause 3 is void and its number is not reused.|4. Use. Sail it."),
        ("sentence-capital", "3. to 4. Deliberately left blank by the parties.|5. Use. Sail it."),
        ("editing-debris", "3. Tax. It pays all, other than any the amount of which is in doubt."),
        ("unpaired-mark", "Witness name) ______ Address) ______"),
        ("unpaired-mark", "The common seal ] was affixed ] in the presence of: ]"),
        ("editing-debris", "3. Use. It may log in at once, regardless of by whom it is owned."),
        ("repeated-text", "3. Who. It is a partnership, limited partnership, limited company."),
        ("list-conjunction", "3. End. Upon sale:|(a) we shall leave;|(b) you shall pay."),
        ("list-count", "3. Lots. It comes in two lots.|(a) Weigh.|(b) Seal.|(c) Label."),
        ("numbering", "3. Gear.|o a mast|o a sail|o an oar"),
    ],
)
def test_sound_drafting_that_looks_like_a_slip(rule, lines):
    assert flagged(rule, contract(lines)) == []


@pytest.mark.parametrize(
    ("rule", "lines"),
    [
        ("broken-reference", "3. Use. Section 2(c) applies."),
        ("broken-reference", "3. Use. Section 2.4 applies."),
        ("numbering", "3. Use.|(a) Sail it.|(c) Moor it."),
        ("unpaired-mark", "3. Use. Sail it.]"),
    ],
)
def test_what_a_conversion_may_have_lost_is_a_note(rule, lines):
    (typed,), (printed,) = (findings(rule, contract(lines + end)) for end in ("", PAGE_ENDS))
    assert typed.severity != "note"
    assert printed.severity == "note"


def test_a_mark_with_a_partner_of_another_kind_is_a_note():
    found = findings("unpaired-mark", contract('3. Use. The "Boat\', is red.|4. The "Mast is red.'))
    assert [each.severity for each in found] == ["note", "warning"]
