"""The stored deals, as the start page offers them."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from stetline.api.reading import Source
from stetline.document.errors import FileError
from stetline.document.readable import counted
from stetline.storage.deals import Deal, DealFiles, version_of, with_reply
from stetline_app.samples import sample_deal
from stetline_app.window.shell.controls import label
from stetline_app.window.shell.layouts import FLUSH, hbox, vbox
from stetline_app.window.shell.task import in_words
from stetline_app.window.start.recent_files import ChoiceList

SHOWN = 5  # more scroll


class DealList(QWidget):
    chosen = Signal(object)  # a `Deal`

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.files = DealFiles(folder)
        self.deals: list[Deal] = []
        self.list = ChoiceList("Your deals")
        self.list.chosen.connect(lambda row: self.chosen.emit(self.deals[row]))
        vbox(10, hbox(8, label("Your deals", "muted")), self.list, on=self, margins=FLUSH)

    def refresh(self) -> None:
        self.deals = list(self.files.all())
        self.list.clear()
        for deal in self.deals:
            words = f"{deal.name}   –   {counted(len(deal.versions), 'version')}"
            self.list.addItem(words)
        rows = min(len(self.deals), SHOWN)
        self.list.setFixedHeight(rows * max(self.list.sizeHintForRow(0), 0) + 4)
        self.setVisible(bool(self.deals))

    def is_round(self, old: Source, new: Source) -> bool:
        """Whether one follows the other in some deal."""
        pair = tuple(each.absolute() for each in (old, new) if isinstance(each, Path))
        deals = [sample_deal(), *(deal.paths for deal in self.files.all())]
        return any(pair == each for paths in deals for each in pairwise(paths))

    def files_to_keep(self) -> Iterator[Path]:
        """No export may overwrite a version, but for a reply that nobody has answered yet."""
        for deal in self.files.all():
            for version in deal.versions:
                if not (version.is_reply and version is deal.versions[-1]):
                    yield version.path

    def add_reply(self, answered: Path, reply: Path, say: Callable[[str], object]) -> None:
        """To each deal whose latest turn it answers."""
        answered = answered.absolute()
        try:
            for deal in [each for each in self.files.all() if answered in each.paths]:
                version = version_of(reply, is_reply=True)
                join = partial(with_reply, answered=answered, reply=version)
                if version in join(deal).versions:
                    self.files.update(deal, join)
                    say(f"Saved to {reply}, and added to the deal “{deal.name}”.")
        except FileError as refusal:
            say(f"The reply was saved, but not added to its deal. {in_words(refusal)}")
        self.refresh()
