import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from stetline.api.comparing import compare_files
from stetline.comparison.comparing import compare_documents
from stetline.comparison.options import Ignoring
from stetline.formats.reading import read_pasted
from stetline.negotiation.answers import Answer, Decision, rejected
from stetline.storage.records import clear_work
from stetline.storage.reviews import Marks, ReviewFile
from tests.docx_builder import bold, para, run, write_docx

REJECT, ACCEPT = Answer(Decision.REJECT, "Too long."), Answer(Decision.ACCEPTED)
OLD = ["Rent is due monthly.", "Pay the zebra keeper in 30 days.", "The lease is renewable."]
NEW = [
    para(bold("Rent"), " is due monthly."),
    "Pay the zebra keeper in 45 days.",
    "The lease is final.",
]


@pytest.fixture
def pair(tmp_path):
    return write_docx(tmp_path / "old.docx", *OLD), write_docx(tmp_path / "new.docx", *NEW)


@pytest.fixture
def opened(pair, settings_folder):
    return lambda *paths, **options: ReviewFile(
        settings_folder, compare_files(*paths or pair, **options)
    )


def as_one_change(diff):
    """As a release that cuts changes more coarsely would give it."""

    def joined(line):
        segments = (s if s.change is None else s._replace(change=0) for s in line.segments)
        return replace(line, segments=tuple(segments))

    body = replace(diff.stories[0], blocks=tuple(map(joined, diff.stories[0].blocks)))
    return replace(diff, stories=(body,), changes=diff.changes[:1])


def test_a_review_reopens_with_the_same_files_under_any_name(opened, pair, tmp_path):
    opened().set({1: REJECT, 2: ACCEPT})
    copies = (shutil.copy(path, tmp_path / f"copy of {path.name}") for path in pair)
    marks = opened(*copies).load()
    assert marks == Marks({1: REJECT, 2: ACCEPT}, (), "")
    assert rejected(marks.by_change) == {1}


def test_it_outlasts_saving_a_file_again(opened, pair):
    opened().set({1: REJECT})
    write_docx(pair[0], para(run("Rent is "), run("due monthly.")), *OLD[1:])
    assert opened().load().by_change == {1: REJECT}


def test_other_files_have_another_review(opened, pair):
    opened().set({1: REJECT})
    assert opened(*reversed(pair)).load() == Marks({}, (), "")


def test_a_mark_is_changed_and_cleared(opened):
    review = opened()
    review.set({1: REJECT})
    assert review.set({1: ACCEPT}) == Marks({1: ACCEPT}, (), "")
    assert review.set({1: Answer()}) == Marks({}, (), "")


def test_two_windows_keep_each_other_s_marks(opened):
    first, second = opened(), opened()
    first.set({1: REJECT})
    assert second.set({2: ACCEPT}).by_change == {1: REJECT, 2: ACCEPT}


def test_a_mark_on_a_change_that_is_ignored_is_kept(opened):
    opened().set({0: ACCEPT, 1: REJECT})
    ignoring = opened(ignoring=Ignoring(formatting=True))
    assert ignoring.set({1: ACCEPT}) == Marks({0: REJECT, 1: ACCEPT}, (ACCEPT,), "")
    assert opened().load() == Marks({0: ACCEPT, 1: REJECT, 2: ACCEPT}, (), "")


def test_a_decision_follows_its_letters_when_changes_are_cut_otherwise(pair, settings_folder):
    diff = compare_files(*pair, ignoring=Ignoring(formatting=True))
    fine, coarse = (ReviewFile(settings_folder, each) for each in (diff, as_one_change(diff)))
    fine.set({0: REJECT})
    assert coarse.load() == Marks({0: Answer(None, REJECT.note)}, (REJECT,), "")
    fine.set({1: Answer(Decision.REJECT)})
    assert coarse.load() == Marks({0: REJECT}, (), "")
    coarse.set({0: ACCEPT})
    assert fine.load() == Marks({0: ACCEPT, 1: ACCEPT}, (), "")
    assert fine.set({0: REJECT}) == Marks({0: REJECT, 1: ACCEPT}, (), "")


def test_nothing_of_the_documents_is_stored(opened):
    review = opened()
    review.set({1: ACCEPT, 2: ACCEPT})
    stored = review.records.path.name + review.records.path.read_text()
    assert not [word for word in ("zebra", "final", "renewable", "docx") if word in stored]


def test_a_damaged_review_is_set_aside_and_cleared_with_the_rest(opened, settings_folder):
    review = opened()
    review.set({1: REJECT})
    review.records.path.write_text('{"format": 1, "marks": [{"decision": "maybe"}]}')
    assert review.load() == Marks({}, (), "")
    assert "maybe" in review.records.set_aside.read_text()
    opened().set({1: ACCEPT})
    assert clear_work(settings_folder) == 2
    assert opened().load() == Marks({}, (), "")


def test_format_1_opens(settings_folder):
    shutil.copytree(Path(__file__).parent / "formats" / "reviews-1", settings_folder / "reviews")
    diff = compare_documents(read_pasted("Pay in 30 days."), read_pasted("Pay in 45 days."))
    assert ReviewFile(settings_folder, diff).load() == Marks({0: REJECT}, (), "")


@pytest.mark.parametrize(("word", "decision"), [("損失", Decision.REJECT), ("利益", None)])
def test_a_decision_on_one_letter_holds_if_the_rest_of_its_word_is_unaltered(
    settings_folder, word, decision
):
    diff = compare_documents(*(read_pasted(f"乙は{each}を負う。", "a") for each in ("損害", word)))
    assert [(each.old, each.new) for each in diff.changes] == [("損害", word)]
    review = ReviewFile(settings_folder, diff)
    covers = {f"{side} body 0 0 8": [[3, 4]] for side in ("old", "new")}
    stored = {"format": 1, "marks": [{"decision": "reject", "note": "No.", "covers": covers}]}
    review.records.path.parent.mkdir(exist_ok=True)
    review.records.path.write_text(json.dumps(stored))
    assert review.load().by_change == {0: Answer(decision, "No.")}
