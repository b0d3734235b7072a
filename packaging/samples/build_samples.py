"""Build the contracts that `stetline demo` opens, from services_agreement.txt and rounds.toml."""

import argparse
import tomllib
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from contract_comments import with_comments
from contract_source import VERSIONS, accepted, commented, edited, read_version
from contract_xml import text_parts

_HERE = Path(__file__).resolve().parent
_SHIPPED = _HERE.parents[1] / "resources" / "stetline_resources" / "samples"


def fixed_parts() -> dict[str, str]:
    """Return the parts that all versions share: styles, numbering, settings, relationships."""
    folder = _HERE / "parts"
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in folder.rglob("*")
        if path.name.endswith((".xml", ".rels"))
    }


def write_package(path: Path, parts: dict[str, str]) -> None:
    with ZipFile(path, "w") as package:
        for name in sorted(parts):
            # A fixed date and system keep the clock and the platform out of the bytes.
            entry = ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            entry.create_system = 0
            package.writestr(entry, parts[name], ZIP_DEFLATED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=_SHIPPED, help="default: the shipped samples"
    )
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    source = (_HERE / "services_agreement.txt").read_text(encoding="utf-8")
    rounds = tomllib.loads((_HERE / "rounds.toml").read_text(encoding="utf-8"))
    files = {f"Services Agreement v{n}": list(read_version(source, n)) for n in VERSIONS}
    for name in {**files, **rounds}:
        plan = rounds.get(name, {})
        lines = accepted(files[plan["base"]]) if "base" in plan else files[name]
        for key, tracking in (("edits", True), ("untracked", False)):
            for edit in plan.get(key, ()):
                lines = edited(lines, edit, tracking=tracking)
        files[name] = lines
        author, date = plan.get("author", ""), plan.get("date", datetime.min)
        comments, words = plan.get("comments", []), ""
        for number, comment in enumerate(comments):
            words = comment.get("on", words)
            lines = commented(lines, words, number)
        parts = fixed_parts() | text_parts(lines, author, date)
        write_package(folder / f"{name}.docx", with_comments(parts, comments, author, date))


if __name__ == "__main__":
    main()
