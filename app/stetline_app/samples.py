"""The sample documents that ship with Stetline."""

from pathlib import Path

from stetline_resources import resource


def sample_pair() -> tuple[Path, Path]:
    return (
        resource("samples", "Services Agreement v1.docx"),
        resource("samples", "Services Agreement v2.docx"),
    )


def sample_versions() -> tuple[Path, ...]:
    """The base, then each answer to it."""
    return (*sample_pair(), resource("samples", "Services Agreement v3.docx"))


def is_sample(path: Path) -> bool:
    return path.parent == sample_pair()[0].parent
