"""Where a version comes from: a file, or text that was pasted."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Pasted:
    text: str = field(repr=False)


Source = Path | Pasted
Pair = tuple[Source, Source]  # the original, then the revised
