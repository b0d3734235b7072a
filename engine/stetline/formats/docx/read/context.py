"""What all the stories of one file share while it is read."""

from collections import Counter, defaultdict

from stetline.document.model import StoryKind
from stetline.document.package import Part
from stetline.document.progress import Progress
from stetline.formats import refusals
from stetline.formats.docx.markup import PARAGRAPH, Element, W, child
from stetline.formats.docx.package.opening import WordPackage, parsed, related
from stetline.formats.docx.read.drawings import Drawings
from stetline.formats.docx.read.notes import Notes
from stetline.formats.docx.read.notices import Notice
from stetline.formats.docx.read.sections import SectionBreaks
from stetline.formats.docx.read.tracking import TrackedView
from stetline.formats.docx.styles.effective import styles_of
from stetline.formats.docx.styles.lists import Counters
from stetline.formats.docx.traits.surroundings import Surroundings
from stetline.formats.docx.traits.tables import TableTraits
from stetline.formats.refusals import Refusal

PARAGRAPHS_BETWEEN_REPORTS = 200  # some ten milliseconds, so that cancelling feels immediate


class Context:
    def __init__(self, opened: WordPackage, accept: bool, progress: Progress) -> None:
        self._package, self.main = opened
        self.tracking = TrackedView(accept)
        self.settings = parsed(self._package, related(self.main, "settings"), "settings")
        self.styles = styles_of(opened, accept)
        self.surroundings = Surroundings(self._package, self.styles.palette, self.tracking)
        root = self.parse_story_part(self.main, "main text", "document")
        body = child(root, W + "body")
        self.body = root if body is None else body
        progress.check()
        self.background = child(root, W + "background")
        colour = (
            ""
            if self.background is None
            else self.styles.palette.colour(self.background, W + "color")
        )
        self.page_colour = colour.replace("FFFFFF", "")
        self.tables = TableTraits(self.styles, self.tracking)
        self.targets: set[str] = set()  # the bookmarks that fields and links lead to
        self.notes = {
            f"{W}{kind}Reference": self._notes(kind)
            for kind in (StoryKind.FOOTNOTE, StoryKind.ENDNOTE)
        }
        self.breaks = SectionBreaks(self.body, self.tracking)
        self.drawings = Drawings()
        self.notices: Counter[Notice] = Counter()
        # Word numbers the body, the notes, the text boxes and each header apart from each other.
        self.counters: defaultdict[tuple[StoryKind, Part], Counters] = defaultdict(Counters)
        self._progress = progress
        self._paragraphs = sum(1 for _ in root.iter(PARAGRAPH))
        self._paragraphs_read = 0

    def parse_story_part(self, part: Part, contents: str, *roots: str) -> Element:
        root = parsed(self._package, part, contents)
        if root is None or root.tag not in [W + name for name in roots]:
            raise Refusal(refusals.damaged_part(contents))
        self.tracking.record(root)
        self.surroundings.record(root)
        return root

    def count_paragraph(self) -> None:
        self._paragraphs_read += 1
        if self._paragraphs_read % PARAGRAPHS_BETWEEN_REPORTS == 0:
            self._progress.reach(
                self._paragraphs_read / max(self._paragraphs, self._paragraphs_read)
            )

    def _notes(self, kind: StoryKind) -> Notes:
        part = related(self.main, f"{kind}s")
        root = None if part is None else self.parse_story_part(part, f"{kind}s", f"{kind}s")
        return Notes(kind, part, root, self.settings)
