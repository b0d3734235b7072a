"""`stetline compare BASE V1 V2 ...`: a summary of each version."""

from dataclasses import asdict
from pathlib import Path

from stetline.api.stored import stored_rules
from stetline.api.versions import VersionSummary, compare_versions
from stetline.comparison.options import Ignoring
from stetline.export.review_wording import tag_tally
from stetline_app.cli.passwords import with_password
from stetline_app.cli.terminal import print_json, printable, warn

SOME_REFUSED = 2


def sum_up(base: Path, versions: list[Path], ignoring: Ignoring, *, as_json: bool) -> int:
    rules = stored_rules(warn)
    finished = with_password(
        lambda password: list(
            compare_versions(base, versions, ignoring=ignoring, rules=rules, password=password)
        )
    )
    summaries = sorted(finished, key=lambda summary: versions.index(summary.path))
    if as_json:
        records = list(map(_record, summaries))
        print_json({"old": base.name, "ignored": ignoring.names, "versions": records})
    else:
        print(printable(f"Against {base}"))
        for summary in summaries:
            lines = (summary.line, tag_tally(summary.changes).capitalize(), *summary.notices)
            print(f"\n{printable(str(summary.path))}")
            print(*(f"  {printable(line)}" for line in lines if line), sep="\n")
    for summary in summaries:
        if summary.error:
            warn(f"{summary.path}: {summary.error}")
    return SOME_REFUSED if any(summary.error for summary in summaries) else 0


def _record(summary: VersionSummary) -> dict[str, object]:
    return {
        "new": str(summary.path),
        "error": summary.error or None,
        "summary": summary.line,
        "notices": summary.notices,
        # An empty list would say that the version is the same as the base.
        "changes": None if summary.error else list(map(asdict, summary.changes)),
    }
