import pypdfium2
import pytest
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrinter

from stetline.document.errors import Cancelled
from stetline.document.progress import Progress
from stetline.export.comparison_comments import with_our_comments
from stetline.negotiation.answers import Answer, Position
from stetline_app.printing.redline_pdf import print_redline, save_pdf
from tests.comparison.marked import compared

pytestmark = pytest.mark.usefixtures("application")

FILLER = "¶".join(
    f"Clause c{n} is confidential, and stays so for as long as the parties live." for n in range(70)
)


@pytest.fixture(scope="module")
def diff():
    return compared(*(f"It is secret. Pay <i> in {n} days.¶{FILLER}" for n in (30, 45)))


def pages(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


def test_a_changes_only_pdf_does_not_hold_the_folded_text(diff, tmp_path):
    save_pdf(diff, tmp_path / "a.pdf")
    (page,) = pages(tmp_path / "a.pdf")
    for words in (
        "Pasted text",
        "1 change: 1 replacement",
        "Pay <i> in 30",
        "45 days",
        "Page 1 of 1",
    ):
        assert words in page
    assert "70 unchanged sentences" in page
    assert "secret" not in page
    assert "confidential" not in page


def test_a_pdf_holds_comments_under_their_text_and_says_so(diff, tmp_path):
    shown = with_our_comments(
        diff, Position({0: Answer(note="Private", comment="Too long.")}), "Us"
    )
    notices = save_pdf(shown, tmp_path / "a.pdf")
    (page,) = pages(tmp_path / "a.pdf")
    assert "45 days. Comment on “45” Us: Too long." in page
    assert "Private" not in page
    assert notices == ["It holds 1 comment, which whoever gets it can read."]


def test_a_whole_pdf_holds_each_line_once_on_numbered_pages(diff, tmp_path):
    save_pdf(diff, tmp_path / "a.pdf", changes_only=False)
    found = pages(tmp_path / "a.pdf")
    assert len(found) > 1
    assert all(f"Page {n} of {len(found)}" in page for n, page in enumerate(found, 1))
    assert [" ".join(found).count(f"c{n} is confidential") for n in range(70)] == [1] * 70


def test_the_changes_are_red_and_blue(diff, tmp_path):
    save_pdf(diff, tmp_path / "a.pdf")
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        pixels = pdf[0].render(scale=2, rev_byteorder=True).to_numpy()[..., :3].astype(int)
    red, _, blue = pixels[int(len(pixels) * 0.22) :].T  # below the key
    assert (red - blue > 100).any()
    assert (blue - red > 100).any()


def test_a_printer_gets_the_pages_that_it_asks_for(diff, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "a.pdf"))
    printer.setPageRanges(QPageRanges.fromString("2"))
    print_redline(diff, printer, changes_only=False)
    (page,) = pages(tmp_path / "a.pdf")
    assert "Page 2 of" in page


def test_cancelling_saves_nothing(diff, tmp_path):
    shares = []
    progress = Progress(shares.append, cancel=lambda: len(shares) > 1)
    with pytest.raises(Cancelled):
        save_pdf(diff, tmp_path / "a.pdf", changes_only=False, progress=progress)
    assert list(tmp_path.iterdir()) == []
