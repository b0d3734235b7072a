"""Where a version comes from: a file, or text that was pasted."""

from dataclasses import dataclass, field
from pathlib import Path

from stetline.formats.reading import SUFFIXES


@dataclass(frozen=True, slots=True)
class Pasted:
    text: str = field(repr=False)


Source = Path | Pasted
SourcePair = tuple[Source, Source]  # the original, then the revised


def file_types(*more: str) -> str:
    """A file dialog's filter for all that is read, and for some more suffixes."""
    patterns = " ".join(f"*{suffix}" for suffix in dict.fromkeys((*SUFFIXES, *more)))
    return f"Documents ({patterns});;All files (*)"


FILE_TYPES = file_types()
