"""Stetline compares and proofreads contracts, and sets transcripts in paragraphs, offline.

The names in `__all__` are the public interface. Every module below this one is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from stetline.document.errors import AttachmentError, Cancelled, FileError, PasswordError

__all__ = [
    "AttachmentError",
    "Cancelled",
    "Change",
    "Comparison",
    "Conflict",
    "ConflictVersion",
    "FileError",
    "Finding",
    "FolderReport",
    "FolderRow",
    "History",
    "HistoryChange",
    "Merge",
    "PasswordError",
    "Point",
    "Sentence",
    "Transcript",
    "TranscriptParagraph",
    "compare",
    "compare_folders",
    "history",
    "merge",
    "paragraph_breaks",
    "proofread",
    "segment_transcript",
    "split_sentences",
]

if TYPE_CHECKING:
    from stetline.api.comparing import Comparison, compare
    from stetline.api.folders import FolderReport, FolderRow, compare_folders
    from stetline.api.history import history
    from stetline.api.merging import Merge, merge
    from stetline.api.proofreading import Finding, proofread
    from stetline.api.sentences import split_sentences
    from stetline.api.transcripts import Transcript, paragraph_breaks, segment_transcript
    from stetline.comparison.result import Change
    from stetline.negotiation.history.result import History, HistoryChange
    from stetline.negotiation.merge.conflicts import Conflict, ConflictVersion
    from stetline.negotiation.points import Point
    from stetline.paragraphs.transcript.paragraph import TranscriptParagraph
    from stetline.sentences.splitter import Sentence
else:
    # Each name is loaded when it is first used, so that no job pays for another's start.
    _HOMES = {
        "api.comparing": ("Comparison", "compare"),
        "api.folders": ("FolderReport", "FolderRow", "compare_folders"),
        "api.history": ("history",),
        "api.merging": ("Merge", "merge"),
        "api.proofreading": ("Finding", "proofread"),
        "api.sentences": ("split_sentences",),
        "api.transcripts": ("Transcript", "paragraph_breaks", "segment_transcript"),
        "comparison.result": ("Change",),
        "negotiation.history.result": ("History", "HistoryChange"),
        "negotiation.merge.conflicts": ("Conflict", "ConflictVersion"),
        "negotiation.points": ("Point",),
        "paragraphs.transcript.paragraph": ("TranscriptParagraph",),
        "sentences.splitter": ("Sentence",),
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"stetline.{home}"), name)
        raise AttributeError(f"module 'stetline' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
