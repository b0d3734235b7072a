import subprocess
import sys

import pytest

import stetline
from stetline_app.samples import sample_pair


def test_the_public_names():
    assert stetline.__all__ == [
        "AttachmentError",
        "Cancelled",
        "Change",
        "Comparison",
        "Conflict",
        "ConflictVersion",
        "FileError",
        "Finding",
        "FolderReport",
        "FolderRow",
        "History",
        "HistoryChange",
        "Merge",
        "PasswordError",
        "Point",
        "Sentence",
        "Transcript",
        "TranscriptParagraph",
        "compare",
        "compare_folders",
        "history",
        "merge",
        "paragraph_breaks",
        "proofread",
        "segment_transcript",
        "split_sentences",
    ]


def test_a_function_keeps_its_name_when_its_package_is_imported_first():
    script = (
        "import stetline.comparison.result, stetline.proofreading.finding, stetline\n"
        "assert callable(stetline.compare) and callable(stetline.proofread)\n"
        "assert all(getattr(stetline, name) for name in stetline.__all__)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_samples_differ_as_they_were_written_to():
    changes = stetline.compare(*sample_pair()).changes
    assert [(change.clause, change.kind) for change in changes] == [
        ("1.1", "delete"),
        ("1.1", "replace"),
        ("2.1", "replace"),
        ("2.2", "delete"),
        ("3.1", "replace"),
        ("3.4", "replace"),
        ("4.1", "replace"),
        ("4.2(c)", "replace"),
        ("5.1", "replace"),
        *[("5.2", "replace")] * 3,
        ("6.4", "insert"),
        ("7.3", "format"),
        ("8", "insert"),
        ("9", "replace"),
        ("10.2", "replace"),
        ("10.3", "replace"),
        ("11.4", "replace"),
        ("11.5", "replace"),
        ("12.7", "move"),
        ("12.7", "replace"),
        ("Schedule 2", "replace"),
        ("Schedule 2", "insert"),
        ("Footnote 1", "delete"),
        ("Header", "replace"),
        ("Header", "replace"),
    ]


def test_progress_rises_from_nothing_to_all():
    shares = []
    stetline.compare(*sample_pair(), progress=shares.append)
    assert (shares[0], shares[-1]) == (0, 1)
    assert [round(share, 9) for share in shares] == sorted(round(share, 9) for share in shares)


@pytest.mark.parametrize("point", [0, 0.3, 0.8])
def test_a_comparison_can_be_cancelled(point):
    shares = [0.0]
    with pytest.raises(stetline.Cancelled):
        stetline.compare(*sample_pair(), progress=shares.append, cancel=lambda: shares[-1] >= point)
    assert shares[-1] < 1


def test_a_comparison_saves_itself(tmp_path):
    stetline.compare(*map(str, sample_pair())).save(str(tmp_path / "out.html"))
    assert "27 changes" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(stetline.FileError, match=r"absent\.docx"):
        stetline.compare(sample_pair()[0], tmp_path / "absent.docx")


def test_sentences_count_code_points():
    found = stetline.split_sentences("👍 Pay Acme, Inc. The fee is due.")
    assert [(s.start, s.end, s.text) for s in found][1] == (17, 32, "The fee is due.")


def test_saved_page_holds_unchanged_sentences_only_if_it_is_to_be_full(tmp_path):
    old, new, page = tmp_path / "old.txt", tmp_path / "new.txt", tmp_path / "page.html"
    old.write_text("Keep the keys.\n\nLock the door.\n\nPay in 30 days.")
    new.write_text("Keep the keys.\n\nLock the door.\n\nPay in 45 days.")
    for full in (False, True):
        stetline.compare(old, new).save(page, full=full)
        assert ("Keep the keys" in page.read_text(encoding="utf-8")) == full
