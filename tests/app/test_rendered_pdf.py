"""LibreOffice is played by a function that prints a paragraph to a line, or by a shell script."""

import io
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

import stetline
from stetline.document.model import PAGE_BREAK, paragraphs_in
from stetline.document.progress import UNWATCHED
from stetline.export.layout import BLUE, RED
from stetline.export.rendered.inks import INKS
from stetline.export.rendered.pdf_pages import printed_letters, with_bars
from stetline.formats import libreoffice
from stetline.formats.docx.read.reader import read_docx
from stetline.formats.encryption import encrypted_docx
from stetline_app.cli.main import main
from stetline_app.printing import save_pdf
from tests import pdf_builder
from tests.docx_builder import (
    commented,
    control,
    docx_parts,
    field,
    footnote,
    hidden,
    link,
    para,
    picture,
    relationship,
    row,
    run,
    style,
    table,
    text_box,
    write_docx,
    zipped,
)

pytestmark = pytest.mark.usefixtures("application")
needs_shell = pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")

NEW_PAGE = para(run('<w:br w:type="page"/>'))
OLD, NEW = "Pay within thirty days.", "Pay within sixty days."
CLAUSE = "The tenant shall keep the premises in good repair and shall insure them against fire."


def typeset(data, alter):
    """Each page has the header, then its paragraphs with their notes and boxes."""
    document = read_docx(data, Path(), True, UNWATCHED)
    headers = [p for each in document.sections[0].headers for p in paragraphs_in(each.story.blocks)]
    pages = [list(headers)]
    for paragraph in paragraphs_in(document.body.blocks):
        inner = (b for each in paragraph.inlines for story in each.stories for b in story.blocks)
        pages[-1] += paragraph, *paragraphs_in(inner)
        pages += [list(headers)] * (PAGE_BREAK in paragraph.text)

    def drawn(paragraph, y):
        for span in paragraph.spans:
            words, colour = alter(paragraph.text[span.start : span.end], span.format.colour)
            ink = " ".join(f"{part / 255:.5f}" for part in bytes.fromhex(colour or "000000"))
            words = words.encode("cp1252", "ignore").decode("cp1252")
            yield pdf_builder.text(40 + 5 * span.start, y, words, 8, setting=f"{ink} rg")

    return pdf_builder.pdf(
        *("".join(s for n, p in enumerate(page) for s in drawn(p, 50 + 14 * n)) for page in pages)
    )


class Saver:
    def __init__(self, folder):
        self.folder, self.path = folder, folder / "out.pdf"
        self.alter = lambda words, colour: (words, colour)

    def __call__(self, old, new, **options):
        files = []
        for name, version in (("old.docx", old), ("new.docx", new)):
            files.append(self.folder / name)
            parts = version if isinstance(version, dict) else docx_parts(*version)
            files[-1].write_bytes(zipped(parts))
        return " ".join(save_pdf(stetline.compare(*files), self.path, **options))

    def render(self, data, _):
        self.copy = data
        return typeset(data, self.alter)

    @property
    def given(self):
        """Every byte that LibreOffice could read."""
        with zipfile.ZipFile(io.BytesIO(self.copy)) as file:
            return b"".join(map(file.read, file.namelist())).decode("latin-1")

    def pages(self, password=None):
        reader = PdfReader(self.path, password=password)
        return [" ".join(page.extract_text().split()) for page in reader.pages]

    def inked(self, colour):
        letters, total = printed_letters(self.path.read_bytes(), UNWATCHED)
        return "".join(e.text for e in letters if INKS.get(e.op) == colour and e.page < total - 1)


@pytest.fixture
def saver(tmp_path):
    return Saver(tmp_path)


@pytest.fixture
def save(saver, monkeypatch):
    monkeypatch.setattr(libreoffice, "find_program", lambda: Path("soffice"))
    monkeypatch.setattr(libreoffice, "rendered", saver.render)
    return saver


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert not list(folder.iterdir())


def stand_in(tmp_path, monkeypatch, script):
    (program := tmp_path / "soffice").write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o700)
    monkeypatch.setattr(libreoffice, "find_program", lambda: program if script else None)


def test_marks_are_plain_colours_and_a_closing_page_follows(save):
    assert "own look" in save([OLD], [NEW])
    assert (save.inked(RED), save.inked(BLUE)) == ("thirty", "sixty")
    assert not any(mark in save.given for mark in ("<w:ins ", "<w:del ", "trackRevisions"))
    assert "1 change: 1 replacement" in save.pages()[1]
    assert "Moved away" in save.pages()[1]
    assert PdfReader(save.path).metadata == {
        "/Title": "old.docx → new.docx",
        "/Creator": "Stetline",
    }


def test_a_deleted_clause_takes_no_number(save):
    clauses = [para(words, level=0) for words in ("Rent is due.", CLAUSE, "English law governs.")]
    save(clauses, clauses[::2])
    copy = read_docx(save.copy, Path(), True, UNWATCHED)
    assert [(p.number, p.text.partition("\t")[0]) for p in copy.paragraphs] == [
        ("", "1."),
        ("", "2."),
        ("", "3. 2. "),
    ]
    assert (save.inked(BLUE), save.inked(RED)[-2:]) == ("2.", "3.")


@pytest.mark.parametrize(
    ("old", "new", "listed"),
    [
        ("Rent is now due.", "Rent is due.", ""),
        ("Rent is due.", "Rent is \xa0due.", ""),
        ("Rent is due.", para("Rent is ", run("due", "<w:b/>"), "."), "Bold"),
        ("Rent is due.", para("Rent is due.", properties='<w:jc w:val="center"/>'), "entre"),
        (para("Seal", picture("red")), para("Seal", picture("blue")), "picture"),
        (para("Rent", footnote("In arrears.")), para("Rent", footnote("In advance.")), ""),
        (para("Rent", text_box("In arrears.")), para("Rent", text_box("In advance.")), ""),
        ("Rent is due.", para("Rent is due.", hidden(" Unless waived.")), "Unless waived"),
        ("Rent is not due.", para("Rent is ", hidden("not "), "due."), "Hidden: “not”"),
    ],
)
def test_a_page_is_kept_whatever_changed_on_it(save, old, new, listed):
    before, after = (["Opening.", NEW_PAGE, each, NEW_PAGE, "Ending."] for each in (old, new))
    assert "1 of 3 pages" in save(before, after, layout="changed-pages")
    _, closing = save.pages()
    assert "Changed pages only: 2 of 3" in closing
    assert ("do not show" in closing) == bool(listed)
    assert listed in closing.partition("do not show")[2]


def test_the_pictures_of_a_page_that_is_left_out_go_with_it():
    drawings = [
        pdf_builder.stream(f"% {words}", "/Subtype /Form /BBox [0 0 1 1]")
        for words in ("SECRET", "logo")
    ]
    listed = "/XObject << /Im1 8 0 R /Im11 9 0 R >>"
    whole = pdf_builder.pdf("/Im1 Do", "/Im11 Do", resources=listed, more=drawings, inherits=True)
    with_bars(whole, [1], []).write(saved := io.BytesIO())
    assert b"logo" in saved.getvalue()
    assert b"SECRET" not in saved.getvalue()


def test_a_changed_header_keeps_its_pages(save):
    old, new = (docx_parts("Opening.", NEW_PAGE, "Ending.", header=h) for h in ("Draft", "Final"))
    assert "2 of 2 pages" in save(old, new, layout="changed-pages")


def test_a_change_in_a_header_that_no_page_has_is_listed(save):
    old, new = (docx_parts(CLAUSE, header=h, section="<w:titlePg/>") for h in ("Draft", "Final"))
    save.alter = lambda words, colour: ("" if colour else words, colour)
    assert "own look" in save(old, new)
    assert "Draft → Final" in save.pages()[-1]


@pytest.mark.parametrize(
    "alter",
    [
        lambda words, colour: (words.replace("days", ""), colour),
        lambda words, colour: (words.replace("thirty", ""), colour),
        lambda words, _: (words, ""),
        lambda words, colour: (words, colour and BLUE[1:]),
    ],
)
def test_lost_words_or_marks_give_the_plain_pdf(save, alter):
    save.alter = alter
    said = save([OLD, "Sixty or thirty days."], [NEW, "Sixty or thirty days."])
    assert "set afresh" in said
    assert "lost words or their marks" in said
    assert "thirty sixty days" in save.pages()[0]


def test_libreoffice_is_given_nothing_that_is_not_to_be_shown(save):
    linked = run('<w:drawing><wp:inline><a:blip r:link="rId9"/></wp:inline></w:drawing>')
    both = [
        para("Rent", hidden(" SECRET both"), link("https://example.invalid/SECRET", "here")),
        para(field("FILENAME \\p SECRET", "Lease"), field('INCLUDETEXT "SECRET"', "Terms"), linked),
        para("Fee", footnote("Monthly.").replace("<w:r>", "<w:r><w:rPr><w:vanish/></w:rPr>", 1)),
        table(["Shown"], row("SECRET row", properties="<w:hidden/>")),
        control(para("Boxed", text_box(para("Box", hidden("SECRET box"))))),
    ]
    links = relationship("rId9", "image", "file:///SECRET.png", "External")
    old = docx_parts(para(OLD, hidden(" SECRET old")), *both, links=links)
    new = docx_parts(para(commented("SECRET remark", NEW)), *both, links=links)
    said = save(old, new, remove_comments=True)
    assert "own look" in said
    assert "Hidden text was left out" in said
    for text in (save.given, *save.pages()):
        assert not any(word in text for word in ("SECRET", "Monthly", "instr", "External"))
    assert "[hidden text]" in save.pages()[-1]


def test_a_photograph_loses_its_properties_and_what_is_cropped_off(save):
    image, details, file = Image.new("RGB", (64, 32), "black"), Image.Exif(), io.BytesIO()
    details[315] = "SECRET artist"
    image.save(file, "JPEG", exif=details, comment=b"SECRET")
    cropped = picture("photo").replace("</a:graphic>", '<a:srcRect r="50000"/></a:graphic>')
    old, new = (docx_parts(para(words, cropped)) for words in (OLD, NEW))
    for parts in (old, new):
        parts.update({name: file.getvalue() for name in parts if "/image" in name})
    save(old, new)
    assert "SECRET" not in save.given
    with zipfile.ZipFile(io.BytesIO(save.copy)) as copy:
        (name,) = (each for each in copy.namelist() if "/image" in each)
        shades = Image.open(copy.open(name)).convert("L")
    assert shades.getpixel((8, 8)) < 20 < 235 < shades.getpixel((56, 8))


def test_the_contents_do_not_look_inserted(save):
    styles = style("TOC1", name="toc 1", paragraph='<w:ind w:right="720"/>')
    styles += style("Hyperlink", kind="character", characters='<w:u w:val="single"/>')
    entry = para(run("Rent\t2", '<w:rStyle w:val="Hyperlink"/>'), style="TOC1")
    save(*(docx_parts(entry, words, styles=styles) for words in (OLD, NEW)))
    line = read_docx(save.copy, Path(), True, UNWATCHED).paragraphs[0]
    assert not any(span.format.underline for span in line.spans)
    assert 'w:right="0"' in save.given


def test_words_are_not_found_in_another_passage(save):
    cells = table(["Name", "of the flats"], ["Name of the flat", "Rent"])
    assert "own look" in save([OLD, cells], [NEW, cells])


@pytest.mark.parametrize(
    ("options", "holds"),
    [([], "only the sentences"), (["--full"], "own look"), (["--layout=changed-pages"], "1 of 2")],
)
def test_the_command_line(save, tmp_path, capsys, options, holds):
    old, new = (write_docx(tmp_path / f"{len(w)}.docx", w, NEW_PAGE, CLAUSE) for w in (OLD, NEW))
    assert main(["compare", str(old), str(new), "-o", str(save.path), *options]) == 0
    assert holds in capsys.readouterr().out


def test_comments_follow_the_pages(save):
    assert "1 comment" in save([OLD], [para(commented("Too long?", NEW))])
    assert "Too long?" in save.pages()[-1]


def test_hidden_text_that_is_asked_for_is_shown(save):
    said = save([para(OLD, hidden(" Or less."))], [NEW], keep_hidden_text=True)
    assert "because hidden text is included" in said
    assert "Or less" in save.pages()[0]


def test_a_protected_file_is_not_put_on_the_disk_for_libreoffice(save, tmp_path):
    old = write_docx(tmp_path / "old.docx", OLD)
    (new := tmp_path / "new.docx").write_bytes(encrypted_docx(zipped(docx_parts(NEW)), "rye"))
    comparison = stetline.compare(old, new, password="rye")
    assert "a copy on the disk with no password" in save_pdf(comparison, save.path)[1]
    assert not hasattr(save, "copy")
    assert PdfReader(save.path).is_encrypted
    assert "sixty" in save.pages("rye")[0]
    assert "own look" in save_pdf(comparison, save.path, unprotected=True)[0]


def test_other_files_than_word_s_are_set_afresh(save, tmp_path):
    (old := tmp_path / "old.txt").write_text(OLD)
    said = save_pdf(stetline.compare(old, write_docx(tmp_path / "new.docx", NEW)), save.path)
    assert "because old.txt is not a Word file" in said[1]


@needs_shell
@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("", "is not installed"),
        ("exit 1", "could not set the pages"),
        ("echo no > document.pdf", "made a damaged file"),
        ("sleep 60", "did not finish"),
    ],
)
def test_without_a_working_libreoffice(saver, tmp_path, monkeypatch, scratch, script, reason):
    stand_in(tmp_path, monkeypatch, script)
    monkeypatch.setattr(libreoffice, "SECONDS", 0 if "sleep" in script else 60)
    said = saver([OLD, CLAUSE], [NEW, CLAUSE], layout="changed-pages")
    assert f"because LibreOffice {reason}" in said
    assert "only the sentences that it shows" in said
    assert "sixty" in saver.pages()[0]
    assert "tenant" not in saver.pages()[0]


@needs_shell
def test_cancelling_leaves_nothing(saver, tmp_path, monkeypatch, scratch):
    stand_in(tmp_path, monkeypatch, f"touch '{tmp_path}/started'; sleep 60")
    with pytest.raises(stetline.Cancelled):
        saver([OLD], [NEW], cancel=(tmp_path / "started").exists)
    assert not saver.path.exists()


def test_side_by_side_has_each_version_in_its_column(saver):
    old, new = (
        [words, table(["Fee", fee]), para(hidden("SECRET"))]
        for words, fee in ((OLD, "800"), (NEW, "900"))
    )
    saver(old, new, layout="side-by-side", full=True)
    page = PdfReader(saver.path).pages[0]
    assert page.mediabox.width > page.mediabox.height
    assert saver.pages()[0].index(OLD) < saver.pages()[0].index(NEW)
    assert saver.pages()[0].count("800") == saver.pages()[0].count("900") == 1
    assert "SECRET" not in saver.pages()[0]


def test_the_installed_libreoffice(saver, installed_libreoffice, monkeypatch, scratch):
    if installed_libreoffice() is None:
        pytest.skip("needs LibreOffice")
    monkeypatch.setattr(libreoffice, "find_program", installed_libreoffice)
    old, new = (
        docx_parts("Opening.", NEW_PAGE, para(words, level=0), table(["Fee", fee]), header="Lease")
        for words, fee in ((OLD, "800"), (NEW, "900"))
    )
    assert "1 of 2 pages, in the document’s own look" in saver(old, new, layout="changed-pages")
    assert (saver.inked(RED), saver.inked(BLUE)) == ("thirty800", "sixty900")


def test_a_changed_link_address_is_on_the_closing_page(save):
    save(
        *([para("Pay at ", link(f"https://{x}.invalid", "the portal"))] for x in ("ours", "other"))
    )
    assert "https://ours.invalid → https://other.invalid" in save.pages()[-1]
