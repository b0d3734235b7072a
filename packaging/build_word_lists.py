"""Builds the spelling lists from SCOWL, as Debian's `scowl` package installs it.

python packaging/build_word_lists.py [ROOT]

ROOT is where the package was unpacked, if it is not installed.
"""

import gzip
import shutil
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

TARGET = Path(__file__).parents[1] / "resources" / "stetline_resources" / "spelling"
SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
# SCOWL's sizes. Past 70 the words are so rare that they mostly hide slips.
COMMON, KNOWN = 35, 70
# Names and abbreviations are short and many, so they hide slips sooner.
KNOWN_NAMES = 60
# Without their accents, rarer loan words are slips: "agrement".
LOAN_WORDS = 50
# A slip seldom lands on a long word, so long ones are taken from a larger size too.
OBSCURE, SHORTEST_OBSCURE = 80, 8


def words(folder: Path, kinds: Iterable[str], largest: int) -> set[str]:
    files = [f for s in SPELLINGS for kind in kinds for f in folder.glob(f"{s}-{kind}.*")]
    chosen = [file for file in files if int(file.suffix[1:]) <= largest]
    return {
        unaccented(entry.lower())
        for file in chosen
        for entry in file.read_text(encoding="utf-8").split()
        if entry.isalpha() and (entry.isascii() or int(file.suffix[1:]) <= LOAN_WORDS)
    }


def unaccented(word: str) -> str:
    return unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()


def write(name: str, entries: set[str]) -> None:
    text = "\n".join(sorted(entries)) + "\n"
    (TARGET / f"{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    share = Path(sys.argv[1] if sys.argv[1:] else "/") / "usr" / "share"
    folder = share / "dict" / "scowl"
    common, known = words(folder, ["words"], COMMON), words(folder, ["words"], KNOWN)
    if not common:
        sys.exit(f"{folder} holds no word lists. Install Debian’s scowl package.")
    write("common", common)
    write("rare", known - common)
    obscure = words(folder, ["words"], OBSCURE) - known
    write("obscure", {word for word in obscure if len(word) >= SHORTEST_OBSCURE})
    write("names", words(folder, ["upper", "proper-names", "abbreviations"], KNOWN_NAMES) - known)
    shutil.copyfile(share / "doc" / "scowl" / "copyright", TARGET / "SCOWL-NOTICE.txt")


if __name__ == "__main__":
    main()
