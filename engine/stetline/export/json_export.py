"""A comparison and its review as one JSON object."""

from dataclasses import asdict
from typing import Any

from stetline.negotiation.points import Point, points_of
from stetline.proofreading.finding import LocatedFinding
from stetline.review.result import ChangedDefinition, Review

JsonObject = dict[str, Any]


def review_record(review: Review) -> JsonObject:
    diff = review.diff
    return {
        "old": diff.old.document.name,
        "new": diff.new.document.name,
        "notices": list(diff.notices),
        "ignored": diff.ignoring.names,
        "tracked": review.is_tracked,
        "changes": [
            asdict(change) | {"tracked_by": [{"author": a, "date": d} for a, d in signatures]}
            for change, revisions in zip(diff.changes, review.revisions, strict=True)
            for signatures in [dict.fromkeys((each.author, each.date) for each in revisions)]
        ],
        "points": [_point(point, review) for point in points_of(review)],
        "unmarked": [diff.changes[index].id for index in review.unmarked],
        "concealed": [asdict(change) for change in review.concealed],
        "comments": [comment._asdict() for comment in diff.comments],
        "changed_definitions": list(map(_definition, review.definitions)),
        "stale_references": [
            _keys(each, "clause", "sentence", "text", "suggestion", "message")
            for each in review.references
        ],
        "new_findings": list(map(_finding, review.new_findings)),
        "earlier_findings": list(map(_finding, review.earlier_findings)),
    }


def _point(point: Point, review: Review) -> JsonObject:
    record = _keys(point, "id", "title", "kind", "clause", "caption", "tag", "untracked")
    return record | {"changes": [review.diff.changes[index].id for index in point.changes]}


def _definition(definition: ChangedDefinition) -> JsonObject:
    uses = [_keys(use, "clause", "caption", "sentence", "through") for use in definition.uses]
    return _keys(definition, "term", "changes", "is_deleted") | {"uses": uses}


def _finding(finding: LocatedFinding) -> JsonObject:
    return _keys(finding, "rule", "severity", "clause", "text", "sentence", "message")


def _keys(item: object, *names: str) -> JsonObject:
    return {name: getattr(item, name) for name in names}
