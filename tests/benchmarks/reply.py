"""Times a whole `stetline compare --decisions --counter-draft` process against a redline's.

PAIR holds old.docx and new.docx. Its points are accepted, rejected, commented on, countered and
left open in turn. With --tracked, they are answered in a copy that tracks every change.
"""

import argparse
import json
import shlex
import shutil
import tempfile
from itertools import cycle
from pathlib import Path

import stetline
from tests.benchmarks.redline import OURS, STETLINE, medians

ANSWERS = (
    {"decision": "accept"},
    {"decision": "reject"},
    {"decision": "discuss", "comment": "Please explain."},
    {"decision": "counter"},
    {"note": "For us alone."},
)


def decisions(comparison):
    changes = comparison.changes
    for point, answer in zip(comparison.points, cycle(ANSWERS)):
        first = changes[point.changes[0]]
        if answer.get("decision") != "counter":
            yield {"point": point.id, **answer}
        elif first.kind == "replace" and "renumbering" not in first.tags:
            yield {"change": first.id, "wording": f"{first.new} as agreed", **answer}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pair", type=Path)
    parser.add_argument("--tracked", action="store_true")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        names = ("old.docx", "new.docx")
        old, new = (shutil.copyfile(arguments.pair / each, folder / each) for each in names)
        if arguments.tracked:
            stetline.compare(old, arguments.pair / "new.docx").save(new, author="Other Side")
        file = folder / "decisions.json"
        file.write_text(json.dumps({"decisions": list(decisions(stetline.compare(old, new)))}))
        reply = shlex.join([str(STETLINE), "compare", "--decisions", str(file)])
        commands = [OURS, reply + " {old} {new} --counter-draft {out}"]
        (redline, _), (seconds, memory) = medians(commands, folder, folder, arguments.repeats)
    print(
        f"redline {redline:.2f} s | reply {seconds:.2f} s{memory:5.0f} MB: {seconds / redline:.2f}"
    )


if __name__ == "__main__":
    main()
