from tests.comparison.marked import listed, summaries
from tests.docx_builder import (
    field,
    margin,
    para,
    section_break,
)


def test_a_header_that_sections_repeat_is_compared_once(word):
    def document(text):
        return [section_break(margin("header", text), "One."), "Two."]

    diff = word(
        document("Draft 1"), document("Draft 2"), {"header": "Draft 1"}, {"header": "Draft 2"}
    )
    assert listed(diff) == [("replace", "1", "2")]


def test_headers_that_swap_sections_are_changes(word):
    def document(text):
        return [section_break(margin("header", text), "One."), "Two."]

    diff = word(document("Secret"), document("Public"), {"header": "Public"}, {"header": "Secret"})
    assert sorted((c.clause, c.new) for c in diff.changes) == [
        ("Header, section 1", "Public"),
        ("Header, section 2", "Secret"),
    ]


def test_a_new_sections_own_header_is_an_insertion(word):
    cover = section_break(margin("header", "Cover page"), "A new cover.")
    diff = word(["Terms."], [cover, "Terms."], {"header": "Draft"}, {"header": "Draft"})
    assert summaries(diff) == ["Added: A new cover.", "Added header: Cover page"]


def test_a_header_that_is_switched_off_is_still_compared(word):
    old, new = ({"section": margin("header", text, slot="first")} for text in ("Old", "New"))
    assert listed(word(["Terms."], ["Terms."], old, new)) == [("replace", "Old", "New")]


def test_cached_page_numbers_are_no_change(word):
    old, new = ({"footer": para("Page ", field("PAGE", page))} for page in "17")
    assert word(["Terms."], ["Terms."], old, new).changes == ()


def test_words_written_into_a_page_number_are_a_change(word):
    old, new = ({"footer": para(field("PAGE", text))} for text in ("1", "1 Not binding"))
    assert summaries(word(["Terms."], ["Terms."], old, new)) == ["Added: 1 Not binding"]


def test_a_header_blanked_on_the_first_page_is_a_change(word):
    parts = {"header": "Subject to contract"}
    diff = word(["Terms."], ["Terms."], parts, parts | {"section": "<w:titlePg/>"})
    assert summaries(diff) == ["Deleted first-page header: Subject to contract"]


def test_a_rewritten_section_still_has_its_header_compared(word):
    def document(header, *texts):
        first = section_break(margin("header", "Binding"), "One.")
        return [first, *texts, section_break(margin("header", header)), "Three."]

    last = {"header": "Draft"}
    diff = word(document("Binding", "Rye.", "Oats."), document("Draft", "Salt."), last, last)
    assert "Binding → Draft" in summaries(diff)


def test_a_new_schedules_header_does_not_replace_the_main_one(word):
    new = [section_break(margin("header", "Binding"), "Terms."), "A schedule."]
    diff = word(["Terms."], new, {"header": "Binding"}, {"header": "For information"})
    assert summaries(diff) == [
        "Section break, 1 paragraph",
        "Added: A schedule.",
        "Added header: For information",
    ]
