"""The files that ship with Stetline: weights, word lists, icons and samples."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """The path of a shipped file. Qt and the readers need real files, so it is never zipped."""
    return Path(__file__).parent.joinpath(*parts)
