"""Holds our clause numbers against those that LibreOffice renders.

    python tests/benchmarks/numbering.py FOLDER... [--show N]

LibreOffice exports each DOCX as text, with each paragraph's number before its words. Our
paragraphs are found there in order, by their words, and what precedes the words is its number.
"""

import argparse
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from stetline.document.model import OBJECT, Paragraph, paragraphs_in
from stetline.formats.reading import read_document

SHORTEST_TEXT = 4  # characters; shorter paragraphs are too easily taken for each other
LONGEST_NUMBER = 24
LOOK_AHEAD = 60  # lines


def render(files: list[Path], scratch: Path) -> list[list[str]]:
    copies = [shutil.copyfile(file, scratch / f"{n}.docx") for n, file in enumerate(files)]
    profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
    conversion = ["--headless", "--convert-to", "txt:Text (encoded):UTF8", "--outdir", scratch]
    subprocess.run(["soffice", profile, *conversion, *copies], check=True, capture_output=True)
    return [copy.with_suffix(".txt").read_text("utf-8-sig").splitlines() for copy in copies]


def squeezed(text: str) -> str:
    return "".join(text.split()).replace("\u2011", "-").replace("\u00ad", "")


def first_line(paragraph: Paragraph) -> str:
    text = paragraph.text
    for inline in paragraph.inlines:
        text = text.replace(OBJECT, inline.label if inline.stories else "", 1)
    return squeezed(text.strip("\f").partition("\n")[0])


def rendered_numbers(file: Path, lines: list[str]) -> Iterator[tuple[Paragraph, str | None]]:
    """Each body paragraph with LibreOffice's number for it, or None if it was not found."""
    lines = [text for line in lines if (text := squeezed(line))]
    position = 0
    for paragraph in paragraphs_in(read_document(file).body.blocks):
        words, number = first_line(paragraph), None
        if len(words) >= SHORTEST_TEXT:
            for index, line in enumerate(lines[position : position + LOOK_AHEAD], position):
                if line.endswith(words) and len(line) - len(words) <= LONGEST_NUMBER:
                    position, number = index + 1, line.removesuffix(words)
                    break
        yield paragraph, number


def is_bullet(number: str) -> bool:
    return len(number) == 1 and (number == "o" or not number.isalnum())


def agree(ours: str, theirs: str) -> bool:
    """The text export has bullets of its own, and knows nothing of capitals set by format."""
    ours = squeezed(ours)
    capitals = ours.isupper() and len(ours) > SHORTEST_TEXT and ours == theirs.upper()
    return ours == theirs or capitals or (is_bullet(ours) and is_bullet(theirs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--show", type=int, default=3, help="disagreements to list for each file")
    options = parser.parse_args()
    files = sorted(file for folder in options.folders for file in folder.rglob("*.docx"))
    with tempfile.TemporaryDirectory() as scratch:
        renderings = render(files, Path(scratch))
    checked = wrong = unmatched = 0
    for file, lines in zip(files, renderings, strict=True):
        numbered = [pair for pair in rendered_numbers(file, lines) if pair[0].number or pair[1]]
        found = [(paragraph, theirs) for paragraph, theirs in numbered if theirs is not None]
        different = [pair for pair in found if not agree(pair[0].number, pair[1])]
        checked += len(found)
        wrong += len(different)
        unmatched += len(numbered) - len(found)
        if different:
            print(f"{file}: {len(different)} of {len(found)} differ")
        for paragraph, theirs in different[: options.show]:
            print(f"    ours {paragraph.number!r}, theirs {theirs!r}: {paragraph.text[:50]!r}")
    print(f"{checked - wrong} of {checked} numbers agree in {len(files)} files.")
    print(f"{unmatched} more numbered paragraphs could not be found by their words.")


if __name__ == "__main__":
    main()
