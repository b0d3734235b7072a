"""What the Compare job does off the UI thread. Nothing here touches Qt."""

from pathlib import Path

from stetline.compare.comparing import compare_documents
from stetline.compare.folding import lay_out
from stetline.compare.options import Ignoring
from stetline.compare.resplitting import resplit
from stetline.compare.result import Diff
from stetline.document.model import Document
from stetline.document.progress import Progress
from stetline.formats.reading import read_document, read_pasted
from stetline.storage.sentence_rules import Rules
from stetline.storage.settings import Settings
from stetline_app.page.sheet import Sheet
from stetline_app.start.source import Source

# Each step's words, and where it ends as a share of the whole.
OLD_READ, NEW_READ, COMPARED = 0.25, 0.5, 0.9
STEPS = (
    (OLD_READ, "Reading the original…"),
    (NEW_READ, "Reading the revised version…"),
    (COMPARED, "Comparing…"),
    (1.0, "Setting the page…"),
)


def read_and_compare(
    old: Source, new: Source, settings: Settings, rules: Rules, progress: Progress
) -> Sheet:
    original = _read(old, "Pasted original", progress.part(0, OLD_READ))
    revised = _read(new, "Pasted revision", progress.part(OLD_READ, NEW_READ))
    return compare(original, revised, settings, rules, progress)


def compare(
    old: Document, new: Document, settings: Settings, rules: Rules, progress: Progress
) -> Sheet:
    progress.reach(NEW_READ)
    diff = compare_documents(
        old,
        new,
        progress=progress.part(NEW_READ, COMPARED),
        ignoring=Ignoring(formatting=not settings.show_formatting),
        rules=rules,
    )
    progress.reach(COMPARED)
    return fold(diff, settings, rules, progress)


def fold(diff: Diff, settings: Settings, rules: Rules, progress: Progress) -> Sheet:
    diff = resplit(diff, rules)
    for version in (diff.old, diff.new):
        # Splitting happens at the first call, which should not be the first paint.
        for paragraph in version.document.paragraphs[:1]:
            version.sentences(paragraph)
    progress.check()
    context = max(settings.context_sentences, 0)
    return Sheet(diff, lay_out(diff, changes_only=settings.changes_only, context=context))


def _read(source: Source, name: str, progress: Progress) -> Document:
    if isinstance(source, Path):
        return read_document(source, progress=progress)
    return read_pasted(source.text, name)
