"""Writes documents with every kind of thing in them, and edits them at random."""

import copy
import random
from dataclasses import dataclass, field

from tests import docx_builder as word

VOCABULARY = "the of to shall may not Buyer Seller goods thirty (30) $1,000 days. café 买方 , The"
WORDS = [*VOCABULARY.split(), *(f"word{n}" for n in range(60))]
LOOKS = ["", "", "", "<w:b/>", "<w:i/>", word.val("sz", 30), word.val("rStyle", "Strong")]
SETTINGS = ["", "", word.val("jc", "center"), '<w:spacing w:after="240"/>']
STYLES = word.STYLES + word.style("Strong", kind="character", characters="<w:b/>")
OTHER_FORMS = {"field": "simple", "simple": "field", "link": "link field"}


@dataclass
class Part:
    """A paragraph, table, row or cell; or a field, link, note or the like in a paragraph."""

    kind: str
    content: list
    detail: str = ""
    level: int | None = None
    margins: dict = field(default_factory=dict)


class Drafter:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = WORDS[: self.random.choice([6, 30, len(WORDS), len(WORDS)])]

    def phrase(self, most, depth):
        return [self.inline(depth) for _ in range(self.random.randint(0, most))]

    def inline(self, depth):
        roll, choose = self.random.random(), self.random.choice
        if roll < 0.02 and depth < 1:
            return Part(choose(["footnote", "endnote", "text_box"]), self.blocks(2, 2))
        if roll < 0.09 and depth < 3:
            kind = choose(["field", "simple", "link", "control"])
            return Part(kind, self.phrase(4, depth + 2), choose("abc"))
        if roll < 0.12:
            return choose([word.picture(choose("xy")), word.PAGE, "\t", " ", word.field("XE a")])
        return Part("run", [f"{choose(self.words)} "], choose(LOOKS))

    def blocks(self, most, depth=0):
        blocks = [self.block(depth) for _ in range(self.random.randint(1, most))]
        return blocks if blocks[-1].kind == "para" else [*blocks, self.block(3)]

    def block(self, depth):
        roll, choose = self.random.random(), self.random.choice
        if roll < 0.12 and depth < 3:
            return Part("table", [self.row(depth) for _ in range(self.random.randint(1, 3))])
        content = self.phrase(choose([0, 3, 20, 20]), depth)
        if roll < 0.24 and not depth:
            return Part("section", content, choose(["", "<w:titlePg/>"]), margins=self.margins())
        return Part("para", content, choose(SETTINGS), choose([None, None, 0, 1]))

    def row(self, depth):
        return Part("row", [self.cell(depth) for _ in range(self.random.randint(1, 3))])

    def cell(self, depth):
        return Part("cell", self.blocks(2, depth + 2))

    def margins(self):
        slots = [("header", "default"), ("header", "first"), ("footer", "default")]
        return {slot: self.blocks(2, 2) for slot in slots if self.random.random() < 0.4}

    def edit(self, blocks, depth=0):
        pick, choose = self.random.randrange, self.random.choice
        at, action = pick(len(blocks)), pick(11)
        block, other = blocks[at], choose(blocks)
        if action == 0:
            blocks.insert(pick(len(blocks) + 1), self.block(depth))
        elif action == 1 and len(blocks) > 1:
            del blocks[at]
        elif action == 2:
            blocks.insert(pick(len(blocks)), blocks.pop(at))
        elif block.kind == "table":
            self.edit_table(block, action, depth)
        elif action == 3:
            cut = pick(len(block.content) + 1)
            blocks.insert(at, Part("para", block.content[:cut], choose(SETTINGS)))
            del block.content[:cut]
        elif action == 4 and at and blocks[at - 1].kind != "table":
            block.content[:0] = blocks.pop(at - 1).content
        elif action == 5 and other.kind != "table":
            cut = pick(len(block.content) + 1)
            taken, block.content[cut : cut + 14] = block.content[cut : cut + 14], []
            other.content[len(other.content) // 2 : len(other.content) // 2] = taken
        elif block.margins and action < 9:
            self.edit(choose(list(block.margins.values())), 2)
        elif action == 6 and block.kind == "para":
            block.detail, block.level = choose(SETTINGS), choose([None, 0, 1])
        else:
            self.edit_words(block.content, depth)
        if blocks[-1].kind != "para":
            blocks.append(self.block(3))

    def resave(self, parts):
        """As another program would, writing the same fields in another form."""
        for part in parts:
            if isinstance(part, Part):
                part.kind = OTHER_FORMS.get(part.kind, part.kind)
                self.resave(part.content)

    def edit_words(self, content, depth):
        start, action = self.random.randrange(len(content) + 1), self.random.randrange(6)
        holders = [each for each in content if getattr(each, "kind", "run") != "run"]
        if action < 3 and holders:
            holder = self.random.choice(holders)
            if holder.kind in ("footnote", "endnote", "text_box"):
                self.edit(holder.content, 2)
            elif action == 0:
                holder.detail = self.random.choice("abc")
            elif action == 1:
                content[content.index(holder) : content.index(holder) + 1] = holder.content
            else:
                self.edit_words(holder.content, 3)
        elif action == 3:
            for each in content[start : start + 3]:
                if getattr(each, "kind", "") == "run":
                    each.detail = self.random.choice(LOOKS)
        else:
            content[start : start + self.random.randrange(4)] = self.phrase(3, depth)

    def edit_table(self, table, action, depth):
        row = self.random.choice(table.content)
        if action == 3:
            table.content.insert(self.random.randrange(len(table.content) + 1), self.row(depth))
        elif action == 4:
            row.content.insert(self.random.randrange(len(row.content) + 1), self.cell(depth))
        elif action == 5:
            self.random.choice(row.content).detail = self.random.choice(
                [word.val("gridSpan", 2), word.val("vAlign", "center")]
            )
        else:
            self.edit(self.random.choice(row.content).content, 2)


def xml(part):
    if isinstance(part, str):
        return part
    content = [xml(each) for each in part.content]
    runs = word.para(*content).removeprefix("<w:p>").removesuffix("</w:p>")
    if part.kind == "section":
        margins = (word.margin(k, *map(xml, b), slot=s) for (k, s), b in part.margins.items())
        properties = f"<w:sectPr>{''.join(margins)}{part.detail}</w:sectPr>"
        return word.para(*content, properties=properties)
    return {
        "run": lambda: word.run(content[0], part.detail),
        "para": lambda: word.para(*content, properties=part.detail, level=part.level),
        "cell": lambda: word.cell(*content, properties=part.detail),
        "field": lambda: word.field(f"REF {part.detail}", *content),
        "simple": lambda: f'<w:fldSimple w:instr="REF {part.detail}">{runs}</w:fldSimple>',
        "link": lambda: word.link(f"https://example.com/{part.detail}", *content),
        "link field": lambda: word.field(
            f'HYPERLINK "https://example.com/{part.detail}"', *content
        ),
        "control": lambda: word.control(runs),
    }.get(part.kind, lambda: getattr(word, part.kind)(*content))()


def drafted_pair(seed):
    """The blocks of two versions, and then the other parts of each."""
    drafter = Drafter(seed)
    old = drafter.blocks(10), drafter.margins()
    new = copy.deepcopy(old)
    for _ in range(drafter.random.randint(1, 10)):
        drafter.edit(new[0])
    if new[1] and drafter.random.random() < 0.5:
        drafter.edit(drafter.random.choice(list(new[1].values())), 2)
    if seed % 3 == 0:
        drafter.resave(new[0])
    versions = (old, new)[:: drafter.random.choice([1, -1])]
    finals = (
        "".join(word.margin(kind, *map(xml, b), slot=slot) for (kind, slot), b in margins.items())
        for _, margins in versions
    )
    return (
        *([xml(block) for block in blocks] for blocks, _ in versions),
        *({"section": final, "styles": STYLES} for final in finals),
    )
