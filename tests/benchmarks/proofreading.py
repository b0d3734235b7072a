"""Times `stetline check` as a whole process, and shows whether its time grows linearly.

    python -m tests.benchmarks.proofreading FOLDER [--runs N]

FOLDER holds contracts. The longest text one is cut or repeated to each length, and checked as
text and as a Word file. A page is 500 words. Seconds are the least CPU time of the runs.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from stetline.formats.reading import read_document
from tests.docx_builder import run, write_docx

WORDS_A_PAGE = 500
PAGES = (1, 50, 100, 200, 400)
COMMAND = "import sys; from stetline_app.cli.main import main; sys.exit(main())"


def paragraphs_for(pages, texts):
    words = 0
    for text in cycle(texts):
        if words >= pages * WORDS_A_PAGE:
            return
        words += len(text.split())
        yield text


def seconds(path):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    # An installed program has its bytecode, which the first run writes.
    folders = {"STETLINE_CONFIG_DIR": str(path.parent), "PYTHONPYCACHEPREFIX": str(path.parent)}
    started = spent()
    done = subprocess.run(
        [sys.executable, "-c", COMMAND, "check", str(path), "--json"],
        capture_output=True,
        env=os.environ | folders | {"PYTHONDONTWRITEBYTECODE": ""},
        check=False,
    )
    assert done.stdout, done.stderr
    return spent() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    longest = max(arguments.folder.glob("*.txt"), key=lambda path: path.stat().st_size)
    texts = [paragraph.text for paragraph in read_document(longest).paragraphs]
    print("pages\tformat\tseconds\tms a page, beyond the first")
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("txt", "docx"):
            times = {}
            for pages in PAGES:
                path, chosen = Path(folder, f"{pages}.{suffix}"), list(paragraphs_for(pages, texts))
                if suffix == "txt":
                    path.write_text("\n\n".join(chosen), encoding="utf-8")
                else:
                    write_docx(path, *(f"<w:p>{run(text)}</w:p>" for text in chosen))
                times[pages] = min(seconds(path) for _ in range(arguments.runs))
                growth = (times[pages] - times[1]) * 1000 / max(pages - 1, 1)
                print(pages, suffix, f"{times[pages]:.2f}", f"{growth:.1f}", sep="\t", flush=True)


if __name__ == "__main__":
    main()
