"""The ways in which two sets of traits differ, beyond what programs round."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from stetline.comparison.formatting.risks import AffectedText, TraitValues
from stetline.comparison.formatting.trait_names import TraitKind, kind_of
from stetline.document.formatting import Traits
from stetline.document.trait_defaults import DEFAULTS, DEPTH

POINT, EMU_POINT = 20, 12700
_LENGTH = re.compile(
    r"(?:p|tbl|tr|tc|sect)\.(?!.*\.(?:sz|color|num\w*|start|countBy|lines|\w+Chars|\w+Lines)$)"
    r"(?:spacing|ind|tabs|framePr|\w+Mar|tblW|tcW|width|tblInd|tblpPr|trHeight|pgSz|cols|wBefore|wAfter)\b"
)
_OBJECT_LENGTH = re.compile(r"\.(?:c?[xy]|posOffset|dist.|.Ins|width|height|margin-\w+|left|top)$")
_IN_GROUP = re.compile(r"\.(?:wgp|grpSp|group)\d*\.")  # where lengths are in units of its own


class Difference(NamedTuple):
    kind: str  # "line spacing"
    wording: str  # "character width 100% → 1%"
    weighty: bool  # whether it can hide, reveal or re-read words


Affected = Callable[[], tuple[AffectedText, AffectedText]]


def trait_differences(
    old: Traits, new: Traits, affected: Affected = lambda: (AffectedText(), AffectedText())
) -> list[Difference]:
    if old == new:
        return []
    before, after, differing = _differing(old, new)
    if not differing:
        return []
    was, now = affected()
    return [
        Difference(kind.name, wording, kind.risk(before, was) or kind.risk(after, now))
        for kind, wording in differing
    ]


@lru_cache(maxsize=4096)
def _differing(
    old: Traits, new: Traits
) -> tuple[TraitValues, TraitValues, list[tuple[TraitKind, str]]]:
    before, after = dict(sorted(old)), dict(sorted(new))
    keys: dict[TraitKind, list[str]] = defaultdict(list)
    for key in sorted({key for key, _ in old ^ new} - {DEPTH}):
        usual = DEFAULTS.get(key, "0")
        if not _is_rounding(key, before.get(key, usual), after.get(key, usual)):
            keys[kind_of(key)].append(key)
    return before, after, [(s, _wording(s, own, before, after)) for s, own in keys.items()]


def _is_rounding(key: str, old: str, new: str) -> bool:
    try:
        a, b = float(old), float(new)
    except ValueError:
        return False
    if key.startswith("obj."):
        is_length = _OBJECT_LENGTH.search(key) and not _IN_GROUP.search(key)
        return abs(a - b) <= max(EMU_POINT if is_length else 0, 0.005 * abs(a))
    if key == "p.spacing.line":
        return abs(a - b) <= 2
    return abs(a - b) <= (POINT if _LENGTH.match(key) else key == "r.spacing") and a != b


def _wording(kind: TraitKind, keys: list[str], before: TraitValues, after: TraitValues) -> str:
    if kind.shown in keys:
        was, now = (_value(kind, each.get(kind.shown)) for each in (before, after))
        if not kind.is_unseen:
            return f"{kind.name} {was} → {now}"
        if kind.shown in after:  # What only the original holds unseen must not reach an export.
            return f"{kind.name} {'changed to' if kind.shown in before else 'added:'} {now}"
        return f"{kind.name} removed"
    had, has = (any(kind_of(key) == kind for key in each) for each in (before, after))
    return kind.states[had] if kind.states and had != has else f"{kind.name} changed"


def _value(kind: TraitKind, stated: str | None) -> str:
    if kind.unit is None:
        return "none" if stated is None else stated[:80] + "…" * (len(stated) > 80)
    stated = stated or DEFAULTS.get(kind.shown, "0")
    is_number = re.fullmatch(r"-?\d+", stated)
    return f"{int(stated) / kind.unit[0]:g}{kind.unit[1]}" if is_number else stated
