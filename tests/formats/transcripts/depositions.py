"""A made-up deposition, set in pages as reporters set them: full-size or condensed, text or PDF."""

import textwrap
from itertools import zip_longest

from tests import pdf_builder

TURNS = [
    ("Q", "Where was the barge moored on the night of the storm?"),
    ("A", "At the north quay, as it had been since the twenty-first of May."),
    ("Q", "Who checked the ropes?"),
    ("A", "The mate did, at 10:15 and again at midnight, and he wrote it in the log."),
    ("MR. ADEYEMI", "Objection. Hearsay."),
    ("Q", "Did you read the log yourself?"),
    ("A", "I did not read it until the harbour master asked for it on the Monday."),
    ("Q", "What did it say about the stern line?"),
    ("A", "That it was frayed, and that 3 new ones had been ordered from the chandler."),
    ("Q", "Were they ever delivered?"),
    ("A", "Not to my knowledge, though I was away for most of June."),
]


def wrapped(turns=TURNS, width=40):
    lines = []
    for speaker, words in turns:
        label = f"{speaker}.  " if len(speaker) == 1 else f"{speaker}:  "
        lines += textwrap.wrap(label + words, width, initial_indent="    ")
    return lines


def paged(lines, length=25):
    """The numbered lines of each page. The last is filled out with empty ones."""
    lines = lines + [""] * (-len(lines) % length)
    rows = [f"{at % length + 1:2}  {line}".rstrip() for at, line in enumerate(lines)]
    return [rows[at : at + length] for at in range(0, len(rows), length)]


def headed(pages, first=5, label="Page {}", at_foot=False):
    labels = [label.format(first + at).rjust(40) for at in range(len(pages))]
    return [[*p, n] if at_foot else [n, *p] for n, p in zip(labels, pages, strict=True)]


def as_text(sheets):
    return "\f".join("".join(f"{line}\n" for line in sheet) for sheet in sheets)


def full_size(lines, length=25, first=5):
    return as_text(headed(paged(lines, length), first))


def halves(pages, across=False, to_a_sheet=4):
    for at in range(0, len(pages), to_a_sheet):
        own, middle = pages[at : at + to_a_sheet], to_a_sheet // 2
        sides = (own[::2], own[1::2]) if across else (own[:middle], own[middle:])
        yield [[line for page in side for line in page] for side in sides]


def condensed_text(pages, between="   ", **order):
    return as_text(
        [
            "Harbour Trust v. Okafor Marine Limited and others            Ines Varga, 4 May",
            *(f"{a:46}{between}{b}".rstrip() for a, b in zip_longest(*sheet, fillvalue="")),
            f"Quayside Reporting            www.quayside.example                 {number}",
        ]
        for number, sheet in enumerate(halves(pages, **order), 1)
    )


def as_pdf(sheets):
    return pdf_builder.pdf(*(pdf_builder.lines(*sheet, y=60) for sheet in sheets))


def condensed_pdf(pages, drop=0, **order):
    """`drop` sets the right-hand pages lower than the left."""
    return pdf_builder.pdf(
        *(
            pdf_builder.text(150, 30, "Harbour Trust v. Okafor Marine Limited and others", 11)
            + pdf_builder.lines(*left, x=40, y=60, size=8)
            + pdf_builder.lines(*right, x=290, y=60 + drop, size=8)
            + pdf_builder.text(40, 770, f"Quayside Reporting        Sheet {number}", 7)
            for number, (left, right) in enumerate(halves(pages, **order), 1)
        )
    )
