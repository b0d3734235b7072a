"""`stetline compare FOLDER FOLDER`: the closing report."""

from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from stetline.api.folders import VERDICTS, FolderReport, FolderRow, folder_report
from stetline.api.stored import stored_rules
from stetline.comparison.options import Ignoring
from stetline.document.progress import Progress
from stetline.export.review_wording import tag_tally
from stetline_app.cli.compare_versions import SOME_REFUSED
from stetline_app.cli.passwords import with_password
from stetline_app.cli.terminal import print_json, printable, show_step, warn


def report_on(old: Path, new: Path, ignoring: Ignoring, *, as_json: bool) -> int:
    rules, progress = stored_rules(warn), Progress(_show_progress, say=show_step)
    report = with_password(
        lambda password: folder_report(
            old, new, ignoring=ignoring, rules=rules, password=password, progress=progress
        )
    )
    if as_json:
        folders = {"old": str(old), "new": str(new), "ignored": ignoring.names}
        print_json(folders | {"summary": report.summary, "rows": list(map(_record, report.rows))})
    else:
        _print(report, ignoring)
    refusals = [row.error for row in report.rows if row.error]
    for refusal in refusals:
        warn(str(refusal))
    return SOME_REFUSED if refusals else 0


def _show_progress(share: float) -> None:
    show_step(f"Comparing… {share:.0%}" if share < 1 else "")


def _print(report: FolderReport, ignoring: Ignoring) -> None:
    print(printable(f"{report.old} against {report.new}: {report.summary}"))
    if ignoring.names:
        print(f"Ignored: {', '.join(ignoring.names)}")
    for verdict, rows in groupby(report.rows, lambda row: row.verdict):
        print(f"\n{VERDICTS[verdict].capitalize()}")
        for row in rows:
            print(printable(f"  {' → '.join(str(path) for path in (row.old, row.new) if path)}"))
            if verdict != "same":
                lines = (row.summary, tag_tally(row.changes or ()).capitalize(), *row.doubts)
                print(*(f"    {printable(line)}" for line in lines if line), sep="\n")


def _record(row: FolderRow) -> dict[str, object]:
    return {
        "verdict": row.verdict,
        "old": row.old and str(row.old),
        "new": row.new and str(row.new),
        "summary": row.summary,
        "error": row.error and row.error.cause,
        "doubts": row.doubts,
        "notices": row.notices,
        "changes": None if row.changes is None else list(map(asdict, row.changes)),
    }
