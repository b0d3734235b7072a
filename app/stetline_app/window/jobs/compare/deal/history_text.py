"""A deal's history as a page: what came back, and then each clause round by round."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtWidgets import QFrame, QTextBrowser

from stetline.export.history_wording import HistoryWording, author_of, clause_title
from stetline.export.review_wording import CONCEALED
from stetline.export.wording import place_name
from stetline.negotiation.answers import Decision
from stetline.negotiation.history.result import ClauseHistory, HistoryChange
from stetline_app.window.jobs.compare.deal.work import FollowedDeal
from stetline_app.window.shell.theme import Colours, colours

LONGEST_QUOTATION = 400  # letters; the round itself has the rest
AROUND = 60  # letters of the sentence on each side of a change


class HistoryText(QTextBrowser):
    change_chosen = Signal(str)  # its id

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("History")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(22)
        self._shown: tuple[FollowedDeal, bool] | None = None
        self.anchorClicked.connect(self._choose)

    def show_words(self, words: str) -> None:
        self._shown = None
        self.setPlainText(words)

    def show_history(self, deal: FollowedDeal, only_repeated: bool) -> None:
        """With `only_repeated`, only the clauses that more than one round changed."""
        if self._shown != (deal, only_repeated):
            self._shown = deal, only_repeated
            self._write()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and getattr(self, "_shown", None):
            self._write()

    def _write(self) -> None:
        assert self._shown is not None
        deal, only_repeated = self._shown
        place = self.verticalScrollBar().value()
        self.setHtml("".join(_HistoryHtml(deal, colours()).parts(only_repeated)))
        self.verticalScrollBar().setValue(place)

    def _choose(self, address: QUrl) -> None:
        self.change_chosen.emit(address.fragment())


class _HistoryHtml:
    """All that comes from a document or a file's name is escaped."""

    def __init__(self, deal: FollowedDeal, tints: Colours) -> None:
        assert deal.history is not None
        self._history, self._answers, self._tints = deal.history, deal.answers or {}, tints
        self._wording, self._came_back = HistoryWording(deal.history), deal.came_back
        self._replies = {number for number, each in enumerate(deal.versions) if each.is_reply}

    def parts(self, only_repeated: bool) -> Iterator[str]:
        history, wording = self._history, self._wording
        if self._came_back:
            yield "<h3>Wording that came back</h3>"
        elif len(history.rounds) > 1 and not history.came_back:
            yield _coloured("No wording that was taken out has come back.", self._tints.muted, "p")
        for change in self._came_back:
            title = self._link(change, wording.place(change))
            is_pressing = change.untracked or change.round == len(history.rounds)
            yield self._box(f"<b>{title}</b><br>{escape(wording.return_of(change))}", is_pressing)
        for each in history.rounds:
            for edit in each.concealed:
                title = escape(f"{place_name(edit)}, round {each.round}: {edit.summary}")
                yield self._box(f"<b>{title}</b><br>{CONCEALED}", True)
        yield '<h3 style="margin-top:22px">Clause by clause</h3>'
        clauses = [
            clause
            for clause in history.clauses
            if not only_repeated or clause.changes[0].round != clause.changes[-1].round
        ]
        for clause in clauses:
            yield from self._clause(clause)
        if not clauses:
            yield f"<p>No clause was changed{' in more than one round' * only_repeated}.</p>"

    def _box(self, content: str, is_pressing: bool) -> str:
        tint = self._tints.caution_tint if is_pressing else self._tints.panel
        table = f'<table width="100%" cellpadding="9" bgcolor="{tint}"'
        return f'{table} cellspacing="0" style="margin-top:6px"><tr><td>{content}</td></tr></table>'

    def _clause(self, clause: ClauseHistory) -> Iterator[str]:
        yield f'<p style="margin:16px 0 2px 0"><b>{escape(clause_title(clause))}</b></p>'
        yield '<table width="100%" cellspacing="0" cellpadding="3">'
        for (number, by), group in groupby(clause.changes, lambda c: (c.round, author_of(c))):
            changes = list(group)
            tint = self._tints.caution if changes[0].untracked else self._tints.muted
            who = f"{self._link(changes[0], f'Round {number}')}<br>{_coloured(by, tint)}"
            yield f'<tr><td width="21%">{who}</td><td width="79%">'
            yield "<br>".join(map(self._change, changes)) + "</td></tr>"
        yield "</table>"

    def _change(self, change: HistoryChange) -> str:
        parts = [self._marked(change)]
        if remark := self._wording.remark(change):
            is_ours = change.round in self._replies
            look = (self._tints.muted, "i") if is_ours else (self._tints.caution, "b")
            parts.append(_coloured(f"{remark}.", *look))
        if (answer := self._answers.get(change.id)) and answer.decision:
            ours = f" with “{_clipped(answer.wording)}”" * (answer.decision is Decision.COUNTER)
            parts.append(
                _coloured(f"You: {answer.decision.label.lower()}{ours}.", self._tints.muted, "i")
            )
        return "&nbsp; ".join(parts)

    def _marked(self, change: HistoryChange) -> str:
        if change.kind in ("move", "format") or not (change.old + change.new).strip(" ¶\t\n"):
            tint = self._tints.moved if change.kind == "move" else self._tints.formatted
            return _coloured(change.summary, tint)
        own, before, after = change.new or change.old, "", ""
        if change.sentence.count(own) == 1:
            before, _, after = change.sentence.partition(own)
        if len(before) > AROUND:
            before = "…" + before[-AROUND:].split(" ", 1)[-1]
        if len(after) > AROUND:
            after = after[:AROUND].rsplit(" ", 1)[0] + "…"
        sides = (change.old, self._tints.deleted, "s"), (change.new, self._tints.inserted, "u")
        marked = " ".join(_coloured(_clipped(text), tint, tag) for text, tint, tag in sides if text)
        return escape(before) + marked + escape(after)

    def _link(self, change: HistoryChange, words: str) -> str:
        style = f"color:{self._tints.accent}; text-decoration:none"
        return f'<a href="#{change.id}" style="{style}">{escape(words)}</a>'


def _coloured(text: str, colour: str, tag: str = "span") -> str:
    return f'<{tag} style="color:{colour}">{escape(text)}</{tag}>'


def _clipped(text: str) -> str:
    return text[:LONGEST_QUOTATION] + "…" * (len(text) > LONGEST_QUOTATION)
