"""The words that the terminal and the window share for a deal's history."""

from stetline.document.readable import quoted
from stetline.export.review_wording import not_tracked
from stetline.export.wording import place_name
from stetline.negotiation.history.result import ClauseHistory, History, HistoryChange, Round

QUOTED_LETTERS = 160


def round_line(each: Round) -> str:
    signed = f"tracked by {', '.join(each.by)}" * bool(each.by)
    untracked = not_tracked(each.untracked) * bool(each.untracked)
    return "; ".join(filter(None, (each.summary, signed, untracked)))


def clause_title(clause: ClauseHistory) -> str:
    """With the numbers that it had before: "10.2 Liability (was 9.2)"."""
    title = " ".join(f"{clause.clause} {clause.caption}".split()) or "Opening text"
    earlier = [each for each in dict.fromkeys(clause.numbers) if each and each != clause.clause]
    remarks = [f"was {', then '.join(earlier)}"] * bool(earlier)
    remarks += ["deleted"] * (clause.numbers[-1] is None)
    return f"{title} ({'; '.join(remarks)})" if remarks else title


def author_of(change: HistoryChange) -> str:
    return ", ".join(change.by) + ", not tracked" * change.untracked


class HistoryWording:
    def __init__(self, history: History) -> None:
        self._changes = {change.id: change for change in history.changes}
        self._clauses = {c.id: clause for clause in history.clauses for c in clause.changes}

    def remark(self, change: HistoryChange) -> str:
        """What it does to an earlier round; empty if nothing."""
        if change.restores:
            return f"Brings back what round {self._changes[change.restores].round} took out"
        return f"Undoes round {self._changes[change.undoes].round}" if change.undoes else ""

    def place(self, change: HistoryChange) -> str:
        clause = self._clauses.get(change.id)
        return clause_title(clause) if clause else place_name(change)

    def return_of(self, change: HistoryChange) -> str:
        """The whole story of wording that came back."""
        removal = self._changes[change.restores or ""]
        is_elsewhere = self._clauses.get(removal.id) is not self._clauses.get(change.id)
        source = f" of {place_name(removal)}" * is_elsewhere
        return (
            f"{quoted(change.restored, QUOTED_LETTERS)} is back in round {change.round} "
            f"({author_of(change)}). It was taken out{source} in round {removal.round} "
            f"({author_of(removal)})."
        )
