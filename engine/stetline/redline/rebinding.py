"""Points a comparison at accepted copies of its two files, which saves comparing them again."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import Any

from stetline.comparison.result import Diff, Line, RowPair, TablePair
from stetline.contract.clauses.outline import Outline
from stetline.document.model import Block, Document, Paragraph


def rebound(diff: Diff, old: Document, new: Document) -> Diff | None:
    """None unless each copy has the paragraphs and tables that its file was read as having."""
    parts: dict[object, Any] = {None: None}
    splits = []
    for split, accepted in ((diff.old, old), (diff.new, new)):
        before, after = (list(_parts(each)) for each in (split.document, accepted))
        if [shape for _, shape in before] != [shape for _, shape in after]:
            return None
        parts |= {a: b for (a, _), (b, _) in zip(before, after, strict=True)}
        splits.append(copy(split))
        splits[-1].document = accepted

    def pointed(pair: Any) -> Any:
        if isinstance(pair, Line):
            return replace(pair, old=parts[pair.old], new=parts[pair.new])
        name = {TablePair: "rows", RowPair: "cells"}.get(type(pair), "blocks")
        inner = tuple(map(pointed, getattr(pair, name)))
        return replace(pair, old=parts[pair.old], new=parts[pair.new], **{name: inner})

    return replace(
        diff,
        old=splits[0],
        new=splits[1],
        old_outline=Outline(splits[0]),
        new_outline=Outline(splits[1]),
        stories=tuple(map(pointed, diff.stories)),
        places={at: tuple(parts[p] for p in places) for at, places in diff.places.items()},
    )


def _parts(document: Document) -> Iterator[tuple[object, object]]:
    """Each story, table, row, cell and paragraph, with what must be the same in its copy."""
    for story in document.stories:
        yield story, story.kind
        yield from _blocks(story.blocks)


def _blocks(blocks: Iterable[Block]) -> Iterator[tuple[object, object]]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block, (block.number, block.text)
            continue
        yield block, len(block.rows)
        for row in block.rows:
            yield row, len(row.cells)
            for cell in row.cells:
                yield cell, len(cell.blocks)
                yield from _blocks(cell.blocks)
