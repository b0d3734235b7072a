"""Counter-wording, comments and our own edits, in a stored review."""

import json
import shutil
from pathlib import Path

import pytest

from stetline.api.comparing import compare_files
from stetline.comparison.comparing import compare_documents
from stetline.formats.reading import read_pasted
from stetline.negotiation.answers import (
    Answer,
    Decision,
    OwnComment,
    OwnEdit,
    Position,
    ThreadAnswer,
)
from stetline.review.sites import text_of
from stetline.sentences.split_document import TextRange
from stetline.storage.reviews import Marks, ReviewFile
from tests.docx_builder import commented, para, table, write_docx
from tests.storage.test_earlier_reviews import ABOVE, NEW, OLD
from tests.storage.test_reviews import as_one_change

FORMATS = Path(__file__).parent / "formats"
NOTHING = Position({})
COUNTER = Answer(Decision.COUNTER, "We could live with 42.", "40", "Forty is usual.", True)


def compared(old=OLD, new=NEW):
    return compare_documents(read_pasted(old), read_pasted(new))


def at(diff, words):
    paragraph = next(each for each in diff.new.document.paragraphs if words in each.text)
    start = paragraph.text.index(words)
    return TextRange(paragraph, start, start + len(words))


def position(diff):
    change = next(n for n, each in enumerate(diff.changes) if "45" in each.new)
    edit = OwnEdit(at(diff, "any animal"), "a dog")
    return Position({change: COUNTER}, (edit,), (OwnComment(at(diff, "on trust"), "By whom?"),))


@pytest.fixture
def stored(settings_folder):
    diff = compared()
    ReviewFile(settings_folder, diff).update(NOTHING, position(diff))
    return lambda diff: ReviewFile(settings_folder, diff)


def test_a_position_reopens_whole_and_is_undone(stored):
    diff = compared()
    assert stored(diff).load().position == position(diff)
    assert stored(diff).update(position(diff), NOTHING) == Marks({}, ())


def test_none_of_the_documents_words_are_stored(stored):
    text = stored(compared()).records.path.read_text()
    assert [word for word in ("animal", "trust", "tenant", "Garrow") if word in text] == []


def test_a_stale_window_changes_only_what_it_sets(stored):
    diff = compared()
    remark = OwnComment(at(diff, "any animal"), "a dog")
    mine = Position({0: Answer(note="Ask Ida.")}, comments=(remark,))
    stored(diff).update(NOTHING, mine)
    both = stored(diff).update(NOTHING, mine)
    assert both.by_change == {0: COUNTER._replace(note="Ask Ida.")}
    assert (both.edits, both.comments) == (position(diff).edits, (*position(diff).comments, remark))


def test_of_two_windows_edits_to_the_same_words_the_earlier_is_kept_aside(stored):
    diff = compared()
    later = Position({}, (OwnEdit(at(diff, "animal there"), "cat"),))
    marks = stored(diff).update(NOTHING, later)
    assert (marks.edits, marks.unplaced) == (later.edits, ("a dog",))
    assert stored(diff).update(later, NOTHING).edits == position(diff).edits


@pytest.mark.parametrize(
    ("old", "new"),
    [(OLD, ABOVE + NEW), (ABOVE + OLD, NEW), (OLD, NEW.replace("keep any", "keep   any"))],
)
def test_every_part_is_carried_to_a_later_save(stored, old, new):
    diff = compared(old, new)
    marks = stored(diff).load()
    assert marks.position == position(diff)
    assert "1 decision, 1 note, 1 edit and 2 comments. Not carried: none." in marks.carried


def test_an_edit_waits_while_its_sentence_reads_differently(stored):
    later = stored(compared(OLD, NEW.replace("shall not keep", "may keep")))
    assert "Not carried: 1 edit, whose text is gone" in later.load().carried
    marks = later.set({1: Answer(Decision.ACCEPTED)})
    assert (marks.edits, marks.unplaced) == ((), ("a dog",))
    assert text_of(stored(compared(OLD, ABOVE + NEW)).load().edits[0].at) == "any animal"


@pytest.mark.parametrize("now", ["50 days", "45  days"])
def test_counter_wording_is_not_put_on_a_change_that_reads_differently(stored, now):
    later = stored(compared(OLD, NEW.replace("45 days", now)))
    assert later.load()[:2] == ({}, (COUNTER,))
    assert later.set({0: Answer(Decision.DISCUSS)}).unmatched == (COUNTER,)


def test_counter_wording_is_not_put_on_a_change_that_is_cut_differently(stored):
    fine, coarse = stored(compared()), stored(as_one_change(compared()))
    remarks = Answer(note=COUNTER.note, comment=COUNTER.comment)
    assert coarse.load()[:2] == ({0: remarks}, (COUNTER,))
    coarse.set({0: COUNTER})
    assert fine.load().by_change == {0: remarks} | dict.fromkeys((1, 2), Answer(note=COUNTER.note))
    marks = fine.set({0: Answer(), 1: Answer()})
    assert marks.by_change == {2: Answer(note=COUNTER.note)}
    assert [each.wording for each in marks.unmatched] == ["40", "40"]


def test_every_stretch_of_a_paragraph_comes_back(settings_folder, tmp_path):
    path = write_docx(tmp_path / "a.docx", " A b.  C.. ", "", " ")
    diff = compare_files(path, path)
    ranges = (
        TextRange(each, start, end)
        for each in diff.new.document.paragraphs
        for start in range(len(each.text) + 1)
        for end in range(start, len(each.text) + 2)
    )
    ours = Position({}, comments=tuple(OwnComment(each, "Why?") for each in ranges))
    assert ReviewFile(settings_folder, diff).update(NOTHING, ours).position == ours


def test_an_edit_does_not_pass_to_the_same_figure_in_another_row(settings_folder, tmp_path):
    def version(first, second):
        rows = table(["Rent days", first], ["Cure days", second])
        path = write_docx(tmp_path / "a.docx", *OLD.splitlines(), rows)
        return compare_files(write_docx(tmp_path / "old.docx", *OLD.splitlines()), path)

    diff = version("60", "90")
    ReviewFile(settings_folder, diff).update(NOTHING, Position({}, (OwnEdit(at(diff, "60"), "7"),)))
    marks = ReviewFile(settings_folder, version("90", "60")).load()
    assert (marks.edits, marks.unplaced) == ((), ("7",))


def test_an_answer_stays_in_its_thread_when_comments_are_renumbered(settings_folder, tmp_path):
    def version(*comments):
        old = write_docx(tmp_path / "old.docx", *OLD.splitlines())
        last = para("Signed.", *(commented(each) for each in comments))
        diff = compare_files(old, write_docx(tmp_path / "new.docx", *NEW.splitlines(), last))
        return ReviewFile(settings_folder, diff)

    answer = ThreadAnswer("1", "Ours do not.", True)
    version("Our insurers insist.").update(NOTHING, Position({}, threads=(answer,)))
    assert version("Why?", "Our insurers insist.").load().threads == (answer._replace(comment="2"),)
    assert version("Why?").load().unplaced == ("Ours do not.",)


def test_the_next_round_gets_no_edit_and_no_comment_a_second_time(stored, tmp_path):
    assert stored(compared(NEW, NEW.replace("fire", "theft"))).load() == Marks({}, ())
    first, second, *rest = NEW.splitlines()
    returned = write_docx(tmp_path / "b.docx", first, para(commented("By whom?", second)), *rest)
    diff = compare_files(write_docx(tmp_path / "a.docx", *OLD.splitlines()), returned)
    assert stored(diff).load().position == position(diff)._replace(comments=())


def test_the_sample_of_format_2_opens(settings_folder):
    shutil.copytree(FORMATS / "reviews-2", settings_folder / "reviews")
    diff = compared()
    assert ReviewFile(settings_folder, diff).load().position == position(diff)


@pytest.mark.parametrize(
    ("sample", "texts", "count"),
    [("reviews-1", ("Pay in 30 days.", "Pay in 45 days."), 1), ("reviews-1-fingerprints", (), 3)],
)
def test_format_1_is_migrated_whole(settings_folder, sample, texts, count):
    shutil.copytree(FORMATS / sample, settings_folder / "reviews")
    diff = compared(*texts)
    review = ReviewFile(settings_folder, diff)
    answers = review.load().by_change
    ours = Position({}, (OwnEdit(at(diff, "days"), "weeks"),))
    review.update(NOTHING, ours)
    (path,) = (settings_folder / "reviews").glob("*.json")
    assert (len(answers), json.loads(path.read_text())["format"]) == (count, 2)
    assert ReviewFile(settings_folder, diff).load().position == ours._replace(answers=answers)


@pytest.mark.parametrize("damage", [{"format": 3}, {"own": [{"kind": "edit", "text": "x"}]}])
def test_a_newer_or_damaged_review_is_set_aside(stored, damage):
    review = stored(compared())
    path = review.records.path
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    assert review.load() == Marks({}, ())
    assert "Forty is usual." in review.records.set_aside.read_text()
