"""Runs all three jobs with an installed Stetline, away from the source.

Usage: try_install.py PROGRAM [ARGUMENT ...], where the arguments go before each command.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "resources" / "stetline_resources" / "samples"
OLD, NEW, THIRD = (f"Services Agreement v{number}.docx" for number in (1, 2, 3))
SCAN, ALTERED = "Signed scan.pdf", "$2,000,000"
# Each call, the status that it should end with, and a list in its JSON that must not be empty.
CALLS = (
    (["compare", OLD, NEW, "-o", "redline.docx", "--table", "changes.docx"], 0, "changes"),
    (["compare", OLD, NEW, "-o", "redline.pdf", "--full"], 0, "changes"),
    (["compare", OLD, NEW, THIRD], 0, "versions"),
    (["compare", OLD, SCAN], 0, "changes"),
    (["find", "redline.pdf", "Supplier"], 0, "matches"),
    (["find", "lease.txt", "właścicielem"], 0, "matches"),
    (["check", NEW, "-o", "checked.docx"], 1, "findings"),
    (["paragraphs", "Hearing transcript.vtt", "-o", "hearing.docx"], 0, "paragraphs"),
    (["paragraphs", "Mandarin hearing.vtt"], 0, "paragraphs"),
)


def main(program: str, *leading: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
        Path(folder, "lease.txt").write_text("Sprzedający jest właścicielem lokalu.", "cp1250")
        environment = os.environ | {"STETLINE_CONFIG_DIR": str(Path(folder, "settings"))}
        environment.pop("PYTHONPATH", None)
        for words, status, key in CALLS:
            command = [str(Path(program).absolute()), *leading, *words, "--json"]
            done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE)
            if done.returncode != status or not json.loads(done.stdout or "{}").get(key):
                sys.exit(f"Failed, with status {done.returncode}: stetline {' '.join(words)}")
            if SCAN in words and ALTERED not in (x["new"] for x in json.loads(done.stdout)[key]):
                sys.exit(f"The altered figure of {SCAN} was not read.")
    print(f"{program} compares, reads a scan, proofreads and sets paragraphs.")


if __name__ == "__main__":
    main(*sys.argv[1:])
