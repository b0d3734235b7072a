"""Generated documents, edited at random, keep the laws of `laws.py`."""

import copy
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stetline.comparison.align.matching import match_ids
from stetline.comparison.comparing import compare_documents
from stetline.comparison.prepare.version import Extent
from stetline.document.model import Document, Paragraph, Span, Story, StoryKind
from tests.comparison.laws import check_laws
from tests.docx_builder import bold, cell, footnote, para, picture, row, table, text_box

VOCABULARY = (
    "the of and to shall may not Buyer Seller Inc. Mr. goods price notice thirty (30) sixty (60) "
    "two hundred forty-five $1,000.00 days. ends. applies; “Fee” café cafe\u0301 买方 。 👍 ( ) , ."
)
WORDS = [*VOCABULARY.split(), *(f"word{n}" for n in range(60))]


class Author:
    """A block is a list of words, or a table: a tuple that holds its rows of cells of blocks."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = WORDS[: self.random.choice([3, 12, 40, len(WORDS), len(WORDS)])]

    def phrase(self, most):
        return [self.word() for _ in range(self.random.randint(0, most))]

    def word(self):
        roll, word = self.random.random(), self.random.choice(self.words)
        if roll < 0.015:
            return self.random.choice([footnote, text_box])(
                " ".join(self.random.choices(WORDS, k=9))
            )
        if roll < 0.04:
            return self.random.choice([picture(word), bold(f"{word} "), "\t", "\n", " ", word])
        return f"{word} "

    def blocks(self, most, depth=0):
        return [self.block(depth) for _ in range(self.random.randint(1, most))]

    def block(self, depth):
        if depth < 2 and self.random.random() < 0.15:
            return ([self.row(depth) for _ in range(self.random.randint(1, 3))],)
        return self.phrase(self.random.choice([0, 3, 30, 30]))

    def row(self, depth):
        return [self.blocks(2, depth + 1) for _ in range(self.random.randint(1, 3))]

    def edit(self, blocks):
        pick = self.random.randrange
        at = pick(len(blocks))
        block, other, action = blocks[at], self.random.choice(blocks), pick(8)
        if action == 0:
            blocks.insert(pick(len(blocks) + 1), self.block(1))
        elif action == 1 and len(blocks) > 1:
            del blocks[at]
        elif action == 2:
            blocks.insert(pick(len(blocks)), blocks.pop(at))
        elif isinstance(block, tuple):
            self.edit_table(block[0], action)
        else:
            start = pick(len(block) + 1)
            if action == 3:
                blocks[at : at + 1] = block[:start], block[start:]
            elif action == 4 and at and isinstance(blocks[at - 1], list):
                blocks[at - 1] += blocks.pop(at)
            elif action == 5 and isinstance(other, list):
                taken, block[start : start + 14] = block[start : start + 14], []
                other[len(other) // 2 : len(other) // 2] = taken
            else:
                block[start : start + pick(4)] = self.phrase(3)

    def edit_table(self, rows, action):
        cells = self.random.choice(rows)
        if action == 3:
            rows.insert(self.random.randrange(len(rows) + 1), self.row(1))
        elif action == 4:
            cells.insert(self.random.randrange(len(cells) + 1), self.blocks(1, 2))
        else:
            self.edit(self.random.choice(cells))


def xml(blocks):
    return [
        table(*(row(*(cell(*xml(each)) for each in cells)) for cells in block[0]))
        if isinstance(block, tuple)
        else para(*block, level=[None, None, 0, 1, 2][len(block) // 4 % 5])
        for block in blocks
    ]


def generated_pair(seed):
    author = Author(seed)
    old = author.blocks(12)
    new = copy.deepcopy(old)
    for _ in range(author.random.randint(1, 10)):
        author.edit(new)
    return (xml(old), xml(new))[:: author.random.choice([1, -1])]


@pytest.mark.parametrize("seed", range(0, 120, 15))
def test_edited_word_files_keep_the_laws(word, seed):
    for each in range(seed, seed + 15):
        old, new = generated_pair(each)
        diff = word(old, new)
        if [p.text for p in diff.old.document.paragraphs] != [
            p.text for p in diff.new.document.paragraphs
        ]:
            assert diff.changes
    assert word(new, new).changes == ()


def document(texts):
    paragraphs = (Paragraph(text, (Span(0, len(text)),) if text else ()) for text in texts)
    return Document("text", Story(StoryKind.BODY, tuple(paragraphs)))


LETTERS = st.sampled_from("aab  .(-1\t\n\xa0é\u0301") | st.characters(
    exclude_characters="\u2029\ufffc"
)
TEXTS = st.lists(st.text(LETTERS, max_size=12), max_size=4)


@given(TEXTS, TEXTS)
def test_any_two_texts_keep_the_laws(old, new):
    diff = compare_documents(document(old), document(new))
    check_laws(diff)
    assert bool(diff.changes) == (old != new)


@pytest.mark.parametrize("distinct", [2, 50, 5000])
def test_long_sequences_match_in_order_and_nearly_whole(distinct):
    chance = random.Random(distinct)
    old = chance.choices(range(distinct), k=30_000)
    new = [each for each in old if chance.random() > 0.01]
    matches = match_ids(old, new, Extent(0, len(old)), Extent(0, len(new)))
    a = b = 0
    for match in matches:
        assert match.old >= a
        assert match.new >= b
        a, b = match.old + match.length, match.new + match.length
        assert old[match.old : a] == new[match.new : b]
    assert sum(match.length for match in matches) > 0.99 * len(new)
