from stetline.comparison.display.folding import lay_out
from stetline.comparison.display.folds import ShownLine
from stetline.comparison.options import Ignoring
from tests.comparison.marked import listed, summaries
from tests.docx_builder import abstract_list, list_instance, list_level, para

TEXTS = [f"The Seller shall {verb} the goods." for verb in ("make", "pack", "ship", "insure")]


def in_view(diff):
    return [item.line.new.text for item in lay_out(diff)[0].items if isinstance(item, ShownLine)]


def lists(*patterns, number_format="decimal"):
    numbered = list(enumerate(patterns, 1))
    abstract = (abstract_list(n, list_level(0, each, number_format)) for n, each in numbered)
    return {"numbering": "".join([*abstract, *(list_instance(n, n) for n, _ in numbered)])}


def test_a_demoted_clause_is_not_lost_in_a_run_of_renumbering(word):
    old = [para("Supply", level=0), *(para(text, level=1) for text in TEXTS)]
    new = [para("Scope", level=0), *old[:3], para(TEXTS[2], level=2), old[4]]
    diff = word(old, new)
    assert (diff.changes[-1].summary, diff.changes[-1].tags) == ("Renumbered: 1.3 → 2.2(a)", ())
    assert TEXTS[2] in in_view(diff)


def test_a_numbers_wording_is_no_mere_renumbering(word):
    blocks = [para(text, level=0) for text in TEXTS[:2]]
    diff = word(blocks, blocks, lists("Binding term %1:"), lists("Optional term %1:"))
    assert listed(diff) == [("replace", f"Binding term {n}:", f"Optional term {n}:") for n in "12"]


def test_a_ticked_bullet_is_content(word):
    def options(*nums):
        return [para(text, level=0, num=num) for text, num in zip(TEXTS, nums, strict=False)]

    boxes = lists("☒", "☐", number_format="bullet")
    diff = word(options(1, 2), options(2, 1), boxes, boxes, ignoring=Ignoring(formatting=True))
    assert summaries(diff) == ["☒ → ☐", "☐ → ☒"]
    assert in_view(diff) == TEXTS[:2]


def test_another_bullet_is_one_change_of_form(word):
    blocks = [para(text, level=0) for text in TEXTS]
    parts = [lists(bullet, number_format="bullet") for bullet in "•–"]
    assert [(c.kind, c.summary) for c in word(blocks, blocks, *parts).changes] == [
        ("format", "Bullet • → –")
    ]
    assert word(blocks, blocks, *parts, ignoring=Ignoring(formatting=True)).changes == ()


def test_typing_out_the_same_numbers_is_one_change_of_form(word):
    automatic = [para(text, level=0) for text in TEXTS]
    typed = [f"{n}.\t{text}" for n, text in enumerate(TEXTS, 1)]
    for versions in ((automatic, typed), (typed, automatic)):
        assert [change.kind for change in word(*versions).changes] == ["format"]


def test_a_hidden_number_is_never_ignored(word):
    old, new = ([para(TEXTS[0], level=0, mark=mark)] for mark in ("", "<w:vanish/>"))
    assert summaries(word(old, new, ignoring=Ignoring(formatting=True))) == ["Number hidden"]


def test_a_deletion_in_a_renumbered_clause_is_listed_under_its_new_number(word):
    old = [
        para("Pay the whole fee in 30 days.", level=0),
        para("Interest runs from the day that it falls due."),
        para("Interest is simple."),
        para(TEXTS[0], level=1),
    ]
    new = [para("Scope", level=0), para("Pay the fee in 45 days.", level=0), old[2]]
    assert [(c.clause, c.old) for c in word(old, new).changes if c.kind == "delete"] == [
        ("2", "whole"),
        ("2", "Interest runs from the day that it falls due."),
        ("1.1", TEXTS[0]),
    ]
