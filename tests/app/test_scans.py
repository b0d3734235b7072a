"""A small signed scan, in the window and in two folders."""

import io
import tempfile
from dataclasses import replace
from threading import Event

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import stetline
from stetline.api import folders
from stetline.document.progress import UNWATCHED
from stetline.formats.pdf.pages import Box
from stetline.formats.scans import reading
from stetline.formats.scans.sources import PdfSheets
from stetline.negotiation.answers import Decision
from stetline_app.samples import sample_scan
from stetline_app.window.jobs.compare.scans.page_dialog import ScanPageDialog
from tests.docx_builder import write_docx
from tests.mail_builder import email
from tests.pen import Pen

SCALE = 200 / 72
LEASE = ["The Tenant shall pay the rent within 30 days of each demand.", "By: ______________"]
ALTERED = [LEASE[0].replace("30", "45"), LEASE[1]]
WAIVER = ["The Lender waives the breach of the leverage covenant."]
WRITING = "[handwriting or stamp on page 1]"


def scan(lines, kind="PNG", *, signed=False, left=76):
    page = Image.new("L", (round(420 * SCALE), round(160 * SCALE)), "white")
    font = ImageFont.load_default(11 * SCALE)
    for at, line in enumerate(lines):
        ImageDraw.Draw(page).text((50 * SCALE, (50 + 50 * at) * SCALE), line, 0, font, "ls")
    if signed:
        Pen(page, SCALE, seed=1).signature(left, 78, 70, 26)
    page.filter(ImageFilter.GaussianBlur(0.5)).save(file := io.BytesIO(), kind, dpi=(200, 200))
    return file.getvalue()


@pytest.fixture
def pair(tmp_path):
    (tmp_path / "signed.png").write_bytes(scan(ALTERED, signed=True))
    return write_docx(tmp_path / "agreed.docx", *LEASE), tmp_path / "signed.png"


def compare(reader, pair):
    reader.drop(reader.window, *pair)
    reader.press("Compare")


def test_each_change_has_its_piece_of_the_page(reader, pair, qtbot):
    compare(reader, pair)
    changes, pane = reader.view.diff.changes, reader.view.scan
    assert [(each.old, each.new) for each in changes] == [("30", "45"), ("", WRITING)]
    qtbot.waitUntil(lambda: len(pane.drawn) == 2, timeout=60_000)
    signature = changes[1].scan[0]
    assert Box(*signature.box).holds(110, 90)
    assert pane.drawn[signature].part.encloses(Box(*signature.box))
    assert min(pane.drawn[signature].pixels) < 100
    pane.list.setCurrentRow(1)
    assert reader.view.review.current == 1
    reader.press("Whole Page")
    qtbot.waitUntil(
        lambda: "Page 1" in reader.labels(reader.dialog(ScanPageDialog)), timeout=60_000
    )
    reader.dialog(ScanPageDialog).reject()


def test_a_review_is_kept_and_exported_with_nothing_left_behind(
    reader, open_reader, pair, tmp_path, monkeypatch, settings_folder
):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    compare(reader, pair)
    reader.keys("J", "R")
    reader.menu("File", "Export", "Table of Changes as CSV…")
    reader.save_as(tmp_path / "changes.csv")
    assert WRITING in (tmp_path / "changes.csv").read_text("utf-8")
    compare(later := open_reader(), pair)
    answers = later.view.review.state.followed.answers
    assert [answer.decision for answer in answers.values()] == [Decision.REJECT]
    assert list(temporary.iterdir()) == []
    stored = b"".join(x.read_bytes() for x in settings_folder.rglob("*") if x.is_file())
    assert b"Tenant" not in stored


def test_reading_says_which_page_it_is_at_and_can_be_cancelled(reader, pair, qtbot, monkeypatch):
    stopped = Event()

    def endless(sheet, progress):
        while not progress.cancel():
            stopped.wait(0.01)
        stopped.set()

    monkeypatch.setattr(reading, "read_sheet", endless)
    reader.drop(reader.window, *pair)
    reader.button("Compare").click()
    qtbot.waitUntil(lambda: "Reading page 1 of 1 of the scan…" in reader.labels(), timeout=60_000)
    reader.press("Cancel")
    assert stopped.wait(60)
    assert reader.view is None


def test_a_signature_on_a_dotted_line_is_listed(tmp_path):
    lines = [LEASE[0], "Signed " + "." * 50]
    (tmp_path / "signed.png").write_bytes(scan(lines, signed=True, left=100))
    diff = stetline.compare(write_docx(tmp_path / "agreed.docx", *lines), tmp_path / "signed.png")
    assert [each.new for each in diff.changes] == [WRITING]


def test_proofreading_says_that_it_read_a_scan(reader, pair):
    reader.job = reader.switch_to("Proofread")
    reader.drop(reader.window, pair[1])
    reader.wait()
    assert "Its words on page 1 were read from a scan." in reader.labels()


def test_a_closing_report_tells_a_merely_signed_scan_and_outlasts_a_bad_one(tmp_path):
    old, new = tmp_path / "agreed", tmp_path / "signed"
    old.mkdir(), new.mkdir()
    write_docx(old / "lease.docx", *LEASE)
    write_docx(old / "waiver.docx", *WAIVER)
    (new / "1.eml").write_bytes(
        bytes(email("Here.", ("fax.tif", scan(LEASE, "TIFF", signed=True))))
    )
    (new / "2.png").write_bytes(scan(WAIVER)[:500])
    (new / "3.png").write_bytes(scan(WAIVER))
    rows = stetline.compare_folders(old, new).rows
    assert [(row.verdict, row.new.name) for row in rows] == [
        ("different", "1.eml#fax.tif"),
        ("doubtful", "2.png"),
        ("same", "3.png"),
    ]
    assert rows[0].summary.startswith("The printed words are the same.")


def test_a_pair_that_differs_only_in_doubt_is_not_called_the_same(pair, tmp_path, monkeypatch):
    compared = folders.compare_documents

    def in_doubt(*documents, **options):
        diff = compared(*documents, **options)
        return replace(diff, changes=tuple(replace(x, tags=("doubtful",)) for x in diff.changes))

    monkeypatch.setattr(folders, "compare_documents", in_doubt)
    for path in pair:
        (tmp_path / path.stem).mkdir()
        path.rename(tmp_path / path.stem / path.name)
    (row,) = stetline.compare_folders(tmp_path / "agreed", tmp_path / "signed").rows
    assert (row.verdict, len(row.changes)) == ("doubtful", 2)


def test_the_samples_signatures_and_pale_table_leave_its_words_whole():
    source = PdfSheets(sample_scan()[1].read_bytes(), "")
    signed, fees = (reading.read_sheet(source.sheet(at), UNWATCHED) for at in (5, 7))
    assert [mark.name for mark in signed.marks] == ["handwriting or stamp"] * 2
    assert "Inc. By: By: Name:" in " ".join(" ".join(x.text for x in signed.lines).split())
    words = " ".join(" ".join(line.text for line in fees.lines).split())
    assert "Role Location Hourly rate Monthly hours Engagement manager On site $240 60" in words
