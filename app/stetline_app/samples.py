"""The sample documents that ship with Stetline."""

from pathlib import Path

from stetline_resources import resource


def sample_pair() -> tuple[Path, Path]:
    return (
        resource("samples", "Services Agreement v1.docx"),
        resource("samples", "Services Agreement v2.docx"),
    )


def sample_scan() -> tuple[Path, Path]:
    """The agreed draft, and a signed scan of it in which one figure was altered."""
    return sample_pair()[0], resource("samples", "Signed scan.pdf")


def sample_versions() -> tuple[Path, ...]:
    """The base, then each answer to it."""
    return (*sample_pair(), resource("samples", "Services Agreement v3.docx"))


def sample_deal() -> tuple[Path, ...]:
    """Four drafts in order. Wording that the third strikes comes back in the fourth."""
    later = (resource("samples", f"Services Agreement draft {n}.docx") for n in (3, 4))
    return (*sample_pair(), *later)


def sample_team_copies() -> tuple[Path, ...]:
    """The base, then three marked-up copies of it, of which two conflict in one place."""
    copies = (resource("samples", f"{name}.docx") for name in ("Finance", "IP", "Partner"))
    return (sample_pair()[0], *copies)


def is_sample(path: Path) -> bool:
    return path.parent == sample_pair()[0].parent
