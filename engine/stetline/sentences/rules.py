"""The user's own rules on where a sentence ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

LONGEST_SIDE = 200  # characters; a rule names a word or two


class RuleKind(StrEnum):
    SPLIT = "split"
    JOIN = "join"
    ABBREVIATION = "abbreviation"


@dataclass(frozen=True, slots=True)
class SentenceRule:
    """Holds where `before` meets `after`, in that case, whatever the spacing and closing marks."""

    kind: RuleKind
    before: str  # with its stop: "Inc."
    after: str = ""  # empty for an abbreviation

    def __post_init__(self) -> None:
        if self.kind is RuleKind.ABBREVIATION:
            if self.after or not (self.before[:1].isalnum() and self.before.endswith(".")):
                raise ValueError("an abbreviation is a word and its dot, such as “Boro.”")
        elif not (self.before.strip() and self.after.strip()):
            raise ValueError("a rule needs a word on each side")
        if max(len(self.before), len(self.after)) > LONGEST_SIDE:
            raise ValueError(f"a rule has at most {LONGEST_SIDE} characters on a side")

    def __str__(self) -> str:
        if self.kind is RuleKind.ABBREVIATION:
            return f"“{self.before}” is an abbreviation"
        verb = "Always" if self.kind is RuleKind.SPLIT else "Never"
        return f"{verb} split between “{self.before}” and “{self.after}”"


def with_rules(
    rules: Iterable[SentenceRule], added: Iterable[SentenceRule]
) -> tuple[SentenceRule, ...]:
    """A new rule takes the place of one on the same words."""
    return tuple({(rule.before, rule.after): rule for rule in (*rules, *added)}.values())
