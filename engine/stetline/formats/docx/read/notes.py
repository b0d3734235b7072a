"""Finding footnotes and endnotes, and the numbers that Word gives them."""

from stetline.document.model import StoryKind
from stetline.document.package import Part
from stetline.formats.docx.markup import Element, W, child, integer, value
from stetline.numbering.numerals import spell

USUAL_FORMATS = {StoryKind.FOOTNOTE: "decimal", StoryKind.ENDNOTE: "lowerRoman"}


class Notes:
    """The footnotes, or the endnotes, of one file."""

    def __init__(
        self, kind: StoryKind, part: Part | None, root: Element | None, settings: Element | None
    ) -> None:
        self.kind = kind
        self.part, self.root = part, root
        notes = () if root is None else root.iter(W + kind)
        self._notes = {integer(note.get(W + "id"), -1): note for note in notes}
        self.separators = [
            e for e in self._notes.values() if e.get(W + "type", "normal") != "normal"
        ]
        self._settings = child(settings, f"{W}{kind}Pr")
        self._section: Element | None = None
        self._count = 0
        self.labels: dict[Element, str] = {}  # of the notes that have been read

    def find(self, reference: Element) -> Element | None:
        return self._notes.get(integer(reference.get(W + "id"), -2))

    def next_number(self, section: Element | None) -> str:
        own = child(section, f"{W}{self.kind}Pr")

        def setting(name: str) -> str | None:
            return value(own, name) or value(self._settings, name)

        if section is not self._section and setting("numRestart") == "eachSect":
            self._count = 0
        self._section = section
        self._count += 1
        count = integer(setting("numStart"), 1) + self._count - 1
        return spell(count, setting("numFmt") or USUAL_FORMATS[self.kind])
