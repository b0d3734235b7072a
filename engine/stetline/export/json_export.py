"""A comparison as one JSON object."""

from dataclasses import asdict
from typing import Any

from stetline.compare.result import Diff


def diff_record(diff: Diff) -> dict[str, Any]:
    return {
        "old": diff.old.document.name,
        "new": diff.new.document.name,
        "notices": list(diff.notices),
        "changes": [asdict(change) for change in diff.changes],
    }
