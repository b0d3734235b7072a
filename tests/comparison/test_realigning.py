"""Clauses that were split or joined, blocks that repeat, and tables that were reworded."""

import random
import re

import pytest

from stetline.comparison.result import Op, TablePair, lines_in
from tests.comparison.laws import segment_text
from tests.comparison.marked import compared, listed, marked
from tests.docx_builder import cell, footnote, para, row, table

GRAINS = "rye, wheat, oats, barley, maize, rice, millet, spelt, teff, sorghum, buckwheat, quinoa"
# A clause, its lead-in and items, and the words that really came with them.
SPLITS = {
    "two items": (
        "The Supplier shall deliver the goods on time and keep full records for six years.",
        [
            "The Supplier shall:",
            "deliver the goods on time; and",
            "keep full records for six years.",
        ],
        "",
    ),
    "one word each": (
        "The Tenant must not assign, sublet or charge.",
        ["The Tenant must not:", "assign;", "sublet; or", "charge."],
        "",
    ),
    "many items": (
        f"Grain means {GRAINS}.",
        ["Grain means:", *f"{GRAINS}.".replace(",", ";").split()],
        "",
    ),
    "a new conjunction": (
        "The Buyer shall pay the price, collect the goods, return the crates.",
        ["The Buyer shall:", "pay the price; and", "collect the goods; and", "return the crates."],
        "and and",
    ),
    "an edited item": (
        "The Agent shall report sales monthly and remit all takings within ten days.",
        ["The Agent shall:", "report sales weekly; and", "remit all takings within ten days."],
        "monthly weekly",
    ),
    "a new item between": (
        "The Agent shall report all sales and remit the takings within ten days.",
        [
            "The Agent shall:",
            "report all sales;",
            "insure stock; and",
            "remit the takings within ten days.",
        ],
        "insure stock",
    ),
    "a longer lead-in": (
        "The Agent shall report all sales and remit the takings.",
        ["The Agent shall do both things:", "report all sales; and", "remit the takings."],
        "do both things",
    ),
}
PLACES = {
    "body": lambda blocks: (["Scope", *blocks, "Signed"], {}),
    "cell": lambda blocks: ([table(row("1", cell(*blocks))), ""], {}),
    "note": lambda blocks: ([para("Fees", footnote(*blocks))], {}),
    "header": lambda blocks: (["Fees"], {"header": "".join(blocks)}),
}
CLAUSES = [
    "The Tenant shall keep the garden tidy and free of rubbish all year.",
    "The Landlord shall insure the building against fire and flood at its own cost.",
    "Either party may end this lease by giving three months of written notice.",
    "Rent falls due on the first working day of every calendar month.",
    "No animal may be kept on the premises without consent in writing.",
    "The deposit is held in a separate account and earns no interest for anyone.",
]
INTEREST = "Late sums bear interest from the fourth month of each year, at six per cent until paid."
REWORDED = "Late sums bear interest as the Board decides under its published finance rules."


def changed_words(diff):
    lines = lines_in(block for story in diff.stories for block in story.blocks)
    texts = (segment_text(line, s) for line in lines for s in line.segments if s.op is not Op.EQUAL)
    return sorted(re.findall(r"\w\w+", " ".join(texts)))


@pytest.mark.parametrize(("number", "name"), list(enumerate(SPLITS)))
@pytest.mark.parametrize("flip", [1, -1])
def test_a_clause_set_out_as_a_list_keeps_its_words(word, number, name, flip):
    typed = flip == 1 or number % 2
    clause, (lead, *items), added = SPLITS[name]
    numbered = [
        para(f"({letter})\t{item}") if typed else para(item, level=2)
        for letter, item in zip("abcdefghijkl", items, strict=False)
    ]
    place = list(PLACES.values())[(number + typed) % len(PLACES)]
    (old, old_parts), (new, new_parts) = map(
        place, [[para(clause)], [para(lead), *numbered]][::flip]
    )
    assert changed_words(word(old, new, old_parts, new_parts)) == sorted(added.split())


def test_a_new_paragraph_is_not_taken_for_part_of_a_shortened_one():
    old = "The Buyer shall pay the price of the goods to the Seller within the month."
    diff = compared(old, "The Buyer shall pay the price.¶Title passes to nobody until delivery.")
    assert marked(diff).endswith("¶{+Title passes to nobody until delivery.¶+}")


@pytest.mark.parametrize("seed", range(12))
def test_cutting_from_a_block_that_repeats_moves_nothing(seed):
    chance = random.Random(seed)
    block = CLAUSES[: chance.randint(3, 6)]
    second = block[chance.randint(1, len(block) - 1) :]
    old = [*block, "Notices are served by hand.", *block, "Disputes go first to a mediator."]
    new = ["Lease", *block, *second, "Disputes go at once to a mediator."]
    diff = compared(*map("¶".join, [old, new][:: chance.choice([1, -1])]))
    assert "move" not in [kind for kind, _, _ in listed(diff)]


@pytest.mark.parametrize("flip", [1, -1])
@pytest.mark.parametrize("cells", [["12"], []])
def test_a_reworded_table_beside_a_new_paragraph_is_the_same_table(word, flip, cells):
    versions = [table([*cells, INTEREST]), ""], ["Amended", table([*cells, REWORDED]), "Note", ""]
    diff = word(*versions[::flip])
    assert not {"12", "Late", "interest"} & set(changed_words(diff))


def test_a_reworded_row_beside_a_new_one_is_the_same_row(word):
    diff = word([table(["12", INTEREST])], [table(["11", CLAUSES[0]], ["12", REWORDED])])
    assert not {"12", "Late", "interest"} & set(changed_words(diff))


@pytest.mark.parametrize("flip", [1, -1])
def test_a_deleted_table_never_touches_an_inserted_one(word, flip):
    old = [table(["Elm", "55"]), CLAUSES[0], table(["Oak", "40"]), ""]
    diff = word(*[old, [table(["Start", "1 May", "noon"]), ""]][::flip])
    kinds = "".join("T" if isinstance(each, TablePair) else "p" for each in diff.stories[0].blocks)
    assert kinds == "TpTp"
