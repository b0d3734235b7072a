import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("resources/**/*.md")])
CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


def prose(page):
    return CODE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def links(page):
    """The file and the anchor of each relative link."""
    for address in re.findall(r"\]\((?!https:)([^)]+)\)", prose(page)):
        name, _, anchor = address.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_every_page_and_picture_is_linked():
    linked = {target for page in PAGES for target, _ in links(page)}
    assert {*ROOT.glob("docs/**/*.md"), *ROOT.glob("docs/images/*.png")} <= linked


def test_every_path_for_developers_exists():
    paths = re.findall(r"`([\w./-]*/[\w.-]*)`", prose(ROOT / "docs/development.md"))
    starts = [ROOT, ROOT / "engine/stetline", ROOT / "app/stetline_app"]
    assert paths
    assert [each for each in paths if not any((start / each).exists() for start in starts)] == []
