"""Each Word file in a folder against LibreOffice's PDF of it: false changes, and missed edits.

    python -m tests.benchmarks.pdf FOLDER [--cache DIR] [--show]

Edits are planted in a copy of each file, which is printed too. What comparing the two Word files
finds must also be found against that PDF, from the Word file and from its own PDF.
"""

import argparse
import random
import re
import statistics
import subprocess
import tempfile
import time
import zipfile
from collections import Counter
from copy import deepcopy
from pathlib import Path

from lxml import etree

from stetline.comparison.comparing import compare_documents
from stetline.formats.docx.markup import W
from stetline.formats.libreoffice import find_program
from stetline.formats.reading import read_document

EDITS = 24  # at most, in a file's body
PLANTS = (
    (r"\d+", lambda found: str(int(found[0]) + 7)),
    (r"\b(shall|will|may|must)\b", r"\1 not"),
    (r"\b(any|all|the|not) ", ""),
    (r", ", " "),
    (r"(?<= )[a-z]{4,}(?= )", lambda found: found[0].capitalize()),
    (r"(?<= )([a-z]{3})([a-z]{4,})(?= )", r"\1-\2"),
    (r"(?<=[a-z]{4}\.) (?=[A-Z])", " Time is of the essence. "),
)
NOT_AS_STORED = (W + "fldChar", W + "vanish")  # printing refreshes fields, and omits hidden text
PLAIN = {W + name for name in ("pPr", "r", "proofErr")}


def plant(root, rng, count):
    paragraphs = [
        p
        for p in root.iter(W + "p")
        if len("".join(p.itertext())) > 12 and next(p.iter(*NOT_AS_STORED), None) is None
    ]
    for turn, paragraph in enumerate(rng.sample(paragraphs, min(count, len(paragraphs)))):
        is_loose = paragraph.getparent().tag == W + "body" and not paragraph.findall(
            f".//{W}sectPr"
        )
        if turn % 6 == 5 and is_loose and all(child.tag in PLAIN for child in paragraph):
            if turn % 12 == 5:
                paragraph.getparent().remove(paragraph)
                continue
            added = deepcopy(paragraph)
            for at, text in enumerate(added.iter(W + "t")):
                text.text = "" if at else f"Each side bears its own costs of matter {turn}."
            paragraph.addnext(added)
            continue
        texts = [text for text in paragraph.iterfind(f"{W}r/{W}t") if text.text]
        sites = [(t, *each) for t in texts for each in PLANTS if re.search(each[0], t.text)]
        if sites:
            text, pattern, replacement = rng.choice(sites)
            text.text = re.sub(pattern, replacement, text.text, count=1)
            text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def write_edited(source, target):
    rng = random.Random(source.name)
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            blob = old.read(name)
            if re.fullmatch(r"word/(document|footnotes|endnotes)\.xml", name):
                root = etree.fromstring(blob)
                plant(root, rng, EDITS if "document" in name else 2)
                blob = etree.tostring(root)
            new.writestr(name, blob)


def print_all(files, folder):
    if missing := [str(f) for f in files if not (folder / f"{f.stem}.pdf").exists()]:
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        options = ["--headless", "--convert-to", "pdf", "--outdir", str(folder)]
        subprocess.run(
            [find_program(), profile, *options, *missing], check=True, capture_output=True
        )


def changes(diff):
    """Of substance, each as its old and new letters."""
    return [
        tuple("".join(text.lower().split()) for text in (change.old, change.new))
        for change in diff.changes
        if change.kind != "format"
    ]


def missed(planted, found):
    """The planted changes for which no change of their own was found."""
    wanted, spare = Counter(planted) - Counter(found), Counter(found) - Counter(planted)
    old, new = ("\n".join(change[side] for change in spare.elements()) for side in (0, 1))
    lost = []
    for a, b in wanted.elements():
        if a in old and b in new:
            old, new = old.replace(a, "", 1), new.replace(b, "", 1)
        else:
            lost.append((a, b))
    return lost


def measure(file, folder, show):
    word, edited = read_document(file), read_document(folder / f"{file.stem}-edited.docx")
    started = time.process_time()
    pdf = read_document(folder / f"{file.stem}.pdf")
    lists = {"false": changes(compare_documents(word, pdf))}
    seconds = time.process_time() - started
    edited_pdf = read_document(folder / f"{file.stem}-edited.pdf")
    planted = changes(compare_documents(word, edited))
    for name, original in (("word", word), ("pdf", pdf)):
        diff = compare_documents(original, edited_pdf)
        lost, notices = missed(planted, changes(diff)), " ".join(diff.notices).lower()
        lists[f"{name}_named"] = [each for each in lost if f"“{each[1]}”" in notices]
        lists[f"{name}_missed"] = [each for each in lost if each not in lists[f"{name}_named"]]
    for title, listed in lists.items() if show else ():
        for old, new in listed[:12]:
            print(f"    {title}: {old[:90]!r} → {new[:90]!r}")
    return Counter(
        words=sum(len(p.text.split()) for p in word.paragraphs),
        pages=len(pdf.pages),
        milliseconds=round(1000 * seconds),
        planted=len(planted),
        pdf_listed=len(changes(diff)),
        **{title: len(listed) for title, listed in lists.items()},
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cache", type=Path, help="keep the PDFs here, and use those it has")
    parser.add_argument("--only", default="*", metavar="GLOB")
    parser.add_argument("--show", action="store_true", help="list false changes and missed edits")
    arguments = parser.parse_args()
    files = sorted(arguments.folder.glob(f"{arguments.only}.docx"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.cache or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        edited = [folder / f"{file.stem}-edited.docx" for file in files]
        for file, target in zip(files, edited, strict=True):
            write_edited(file, target)
        print_all([*files, *edited], folder)
        rates, total = [], Counter()
        for file in files:
            counts = measure(file, folder, arguments.show)
            rates.append(10_000 * counts["false"] / max(counts["words"], 1))
            total.update(counts)
            print(file.name, *(f"{name}={value}" for name, value in counts.items()), flush=True)
    print("All:", *(f"{name}={value}" for name, value in total.items()))
    median, worst = statistics.median(rates), max(rates)
    print(f"False changes per 10,000 words: median {median:.1f}, worst {worst:.1f}")


if __name__ == "__main__":
    main()
