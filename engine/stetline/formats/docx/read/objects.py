"""What a paragraph holds besides text: note references, drawings and imported passages."""

from collections.abc import Callable

from stetline.document.model import Inline, InlineKind, Story, StoryKind
from stetline.document.package import Part
from stetline.formats.docx.markup import OFF, TEXT, Element, R, W, tag_of
from stetline.formats.docx.package.opening import linked_address, linked_part
from stetline.formats.docx.read.context import Context
from stetline.formats.docx.read.drawings import digest
from stetline.formats.docx.read.notes import Notes
from stetline.formats.docx.read.notices import Notice
from stetline.formats.docx.styles.symbols import symbol_of
from stetline.formats.docx.traits.objects import drawing_traits

DRAWINGS = frozenset(W + name for name in ("drawing", "pict", "object", "contentPart"))
IMPORTED = W + "altChunk"
UNREAD = {
    IMPORTED: ("imported passage", Notice.IMPORTED),
    W + "subDoc": ("subdocument", Notice.SUBDOCUMENT),
}
OBJECTS = DRAWINGS | {W + "footnoteReference", W + "endnoteReference", *UNREAD}

ReadStory = Callable[[Context, StoryKind, Element, Part, str], Story]


class Objects:
    def __init__(self, context: Context, part: Part, read_story: ReadStory) -> None:
        self._context = context
        self._part = part
        self._read_story = read_story

    def read(self, element: Element) -> Inline:
        tag = tag_of(element)
        if tag in DRAWINGS:
            return self._drawing(element)
        if tag in UNREAD:
            return self._unread(element, *UNREAD[tag])
        return self._note(element, self._context.notes[tag])

    def _drawing(self, element: Element) -> Inline:
        drawing = self._context.drawings.describe(element, self._part)
        self._context.notices[Notice.EMBEDDED] += drawing.embeds_file
        stories = tuple(
            self._read_story(self._context, StoryKind.TEXT_BOX, box, self._part, "Text box")
            for box in drawing.text_boxes
        )
        traits = drawing_traits(element, self._part, self._context.styles.palette)
        return Inline(drawing.kind, drawing.label, drawing.fingerprint, stories, traits)

    def _unread(self, element: Element, label: str, notice: Notice) -> Inline:
        self._context.notices[notice] += 1
        link_id = element.get(R + "id")
        target = linked_part(self._part, link_id)
        content = linked_address(self._part, link_id).encode() if target is None else target.blob
        return Inline(InlineKind.OTHER, label, digest(content))

    def _note(self, reference: Element, notes: Notes) -> Inline:
        kind = InlineKind(notes.kind.value)
        note = notes.find(reference)
        if note in notes.labels:  # its text is read once, even if a note refers to itself
            return Inline(kind, notes.labels[note])
        if reference.get(W + "customMarkFollows", "0") in OFF:
            label = notes.next_number(self._context.breaks.current)
        else:
            label = _custom_mark(reference)
        if note is None or notes.part is None:
            self._context.notices[Notice.MISSING_NOTE] += 1
            return Inline(kind, label)
        notes.labels[note] = label
        title = f"{kind.capitalize()} {label}"
        story = self._read_story(self._context, notes.kind, note, notes.part, title)
        return Inline(kind, label, stories=(story,))


def _custom_mark(reference: Element) -> str:
    """A mark such as "*" follows its reference as ordinary text, and takes no number."""
    for element in reference.itersiblings(TEXT, W + "delText", W + "sym"):
        return symbol_of(element) if element.tag == W + "sym" else (element.text or "").strip()
    return "*"
