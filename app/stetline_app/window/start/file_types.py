"""The kinds of file that a file dialog offers."""

from stetline.api.reading import SUFFIXES


def file_types(*more: str) -> str:
    """A file dialog's filter for all that is read, and for some more suffixes."""
    patterns = " ".join(f"*{suffix}" for suffix in dict.fromkeys((*SUFFIXES, *more)))
    return f"Documents ({patterns});;All files (*)"


FILE_TYPES = file_types()
