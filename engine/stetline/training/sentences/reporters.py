"""Derives the list of words that citations shorten from the reporters-db package.

python -m stetline.training.sentences.reporters > reporters.txt
"""

import re
import sys
from importlib import import_module
from importlib.metadata import distribution
from textwrap import wrap

_LINE_WIDTH = 100
_TABLES = ("EDITIONS", "VARIATIONS_ONLY", "JOURNALS", "LAWS", "CASE_NAME_ABBREVIATIONS")
_SHORTENED = re.compile(r"(?<![\w'’])([A-Z][A-Za-z]*[a-z][A-Za-z]*)\.")


def word_list() -> str:
    """The package's licence asks that its notice go with whatever is made from it."""
    package, source = distribution("reporters-db"), import_module("reporters_db")
    names = (name for table in _TABLES for name in getattr(source, table))
    words = sorted({word for name in names for word in _SHORTENED.findall(name)})
    notice = [
        "Words that the names of law reports, journals, statutes and parties shorten with a dot.",
        f"Derived from reporters-db {package.version} by {__spec__.name}.",
        "",
        *(package.read_text("licenses/LICENSE") or "").strip().splitlines(),
    ]
    lines = [*(f"# {line}".rstrip() for line in notice), "", *wrap(" ".join(words), _LINE_WIDTH)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.write(word_list())
