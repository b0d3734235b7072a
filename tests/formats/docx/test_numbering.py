import pytest

from stetline.numbering.numerals import spell
from tests.docx_builder import (
    NUMBERING,
    abstract_list,
    footnote,
    list_instance,
    list_level,
    para,
    style,
    val,
)


@pytest.fixture
def numbers(read):
    """A level stands for a paragraph of list 1, and a pair for (list, level)."""

    def numbers(*items, **options):
        pairs = [(1, item) if isinstance(item, int) else item for item in items]
        blocks = [p if isinstance(p, str) else para("x", num=p[0], level=p[1]) for p in pairs]
        return [paragraph.number for paragraph in read(*blocks, **options).paragraphs]

    return numbers


def one_list(*levels):
    return abstract_list(1, *levels) + list_instance(1, 1)


def override(depth, content):
    return f'<w:lvlOverride w:ilvl="{depth}">{content}</w:lvlOverride>'


def numbered_by(num):
    return f"<w:numPr>{val('numId', num)}</w:numPr>"


def test_deeper_levels_restart(numbers):
    assert numbers(0, 1, 2, 2, 1, 2, 0, 1) == ["1.", "1.1", "(a)", "(b)", "1.2", "(a)", "2.", "2.1"]


def test_skipped_level_is_used_up(numbers):
    assert numbers(1, 0) == ["1.1", "2."]


def test_lists_of_one_definition_count_together(numbers):
    assert numbers(0, (2, 0), 0, numbering=NUMBERING + list_instance(2, 1)) == ["1.", "2.", "3."]


def test_start_override_restarts_once(numbers):
    numbering = NUMBERING + list_instance(2, 1, override(0, val("startOverride", 7)))
    assert numbers(0, (2, 0), (2, 0), 0, numbering=numbering) == ["1.", "7.", "8.", "9."]


def test_level_override_changes_the_look_and_not_the_count(numbers):
    second = list_instance(2, 1, override(0, list_level(0, "Part %1", "upperLetter")))
    assert numbers(0, (2, 0), numbering=NUMBERING + second) == ["1.", "Part B"]


def test_legal_numbering_shows_figures(numbers):
    numbering = one_list(
        list_level(0, "Article %1", "upperRoman", start=4),
        list_level(1, "Section %1.%2", "decimalZero", "<w:isLgl/>"),
    )
    assert numbers(0, 1, numbering=numbering) == ["Article IV", "Section 4.01"]


def test_level_that_never_restarts(numbers):
    numbering = one_list(list_level(0, "%1"), list_level(1, "[%2]", more=val("lvlRestart", 0)))
    assert numbers(0, 1, 0, 1, numbering=numbering) == ["1", "[1]", "2", "[2]"]


def test_style_takes_the_level_that_names_it(numbers):
    numbering = one_list(list_level(0, "%1"), list_level(1, "%1.%2", more=val("pStyle", "Sub")))
    styles = style("Top", paragraph=numbered_by(1)) + style("Sub", based_on="Top")
    blocks = para(style="Top"), para(style="Sub"), para(style="Top", num=0, level=0)
    assert numbers(*blocks, numbering=numbering, styles=styles) == ["1", "1.1", ""]


def test_list_style_leads_to_its_definition(numbers):
    numbering = NUMBERING + abstract_list(2, val("numStyleLink", "Clauses")) + list_instance(2, 2)
    styles = style("Clauses", kind="numbering", paragraph=numbered_by(1))
    assert numbers(0, (2, 0), numbering=numbering, styles=styles) == ["1.", "2."]


def test_number_set_in_capitals(numbers):
    numbering = one_list(list_level(0, "Article %1", "cardinalText", "<w:rPr><w:caps/></w:rPr>"))
    assert numbers(0, numbering=numbering) == ["ARTICLE ONE"]


@pytest.mark.parametrize(
    ("font", "stored", "shown"),
    [("Symbol", "\uf0b7", "•"), ("Wingdings", "\uf0a7", "▪"), ("Courier New", "o", "o")],
)
def test_bullets(numbers, font, stored, shown):
    level = list_level(0, stored, "bullet", f'<w:rPr><w:rFonts w:ascii="{font}"/></w:rPr>')
    assert numbers(0, numbering=one_list(level)) == [shown]


def test_undefined_list_or_level_has_no_number(numbers):
    assert numbers((9, 0), 8) == ["", ""]


def test_list_in_a_note_leaves_the_body_alone(numbers):
    assert numbers(para(footnote(para("n", level=0)), level=0), 0) == ["1.", "2.", "1."]


def test_bare_section_break_takes_no_number(numbers):
    assert numbers(0, para(level=0, properties="<w:sectPr/>"), 0) == ["1.", "", "2."]


@pytest.mark.parametrize(
    ("count", "number_format", "spelled"),
    [
        (28, "lowerLetter", "bb"),
        (49, "lowerRoman", "xlix"),
        (112, "ordinal", "112th"),
        (22, "ordinal", "22nd"),
        (121, "cardinalText", "One hundred twenty-one"),
        (40, "ordinalText", "Fortieth"),
        (12, "ordinalText", "Twelfth"),
        (7, "001, 002, 003, ...", "007"),
        (21, "japaneseCounting", "二十一"),
        (105, "chineseCountingThousand", "一百零五"),
        (3, "decimalEnclosedCircle", "③"),
        (21, "decimalEnclosedCircle", "21"),
        (2, "irohaFullWidth", "ロ"),
        (5, "chicago", "**"),
        (5, "none", ""),
        (2_000_000_000, "upperLetter", "2000000000"),
    ],
)
def test_number_formats(count, number_format, spelled):
    assert spell(count, number_format) == spelled
