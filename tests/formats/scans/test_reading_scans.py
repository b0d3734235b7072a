"""Scans as they come, read with no other version beside them."""

import io
import struct
import zlib

import pytest
from PIL import Image

from stetline.api.reading import read_source
from stetline.document.errors import Cancelled, FileError
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats import limits
from stetline.formats.scans import workers
from stetline.formats.scans.sheets import ScanSheet
from tests import pdf_builder
from tests.scan_builder import HEIGHT, LEFT, TOP, page, pdf_of, save, strange_script, write

RENT = "The Tenant shall pay the rent within 30 days of each demand."
REPAIR = "The Landlord shall repair the roof before the winter."
ORIENTATION, QUARTER_TURN = 0x0112, 6


def read(path, progress=UNWATCHED):
    return read_source(path, (), progress, "")


def words(path):
    return " ".join(" ".join(each.text for each in read(path).paragraphs).split())


def written(path, data):
    path.write_bytes(data)
    return path


def in_sixteen_bits(picture):
    return picture.convert("I").point(lambda shade: shade * 257).convert("I;16")


def without_paper(picture):
    ink = Image.new("LA", picture.size)
    ink.putalpha(picture.point(lambda shade: 255 - shade))
    return ink


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("askew.jpg", lambda x: x.rotate(3, Image.Resampling.BICUBIC, fillcolor=242)),
        ("upside down.png", lambda x: x.rotate(180)),
        ("sideways.png", lambda x: x.rotate(90, expand=True)),
        ("bilevel.tif", lambda x: x.point(lambda shade: 255 * (shade > 160)).convert("1")),
        ("deep.tif", in_sixteen_bits),
        ("clear.png", without_paper),
    ],
)
def test_a_page_is_read_however_it_was_scanned(tmp_path, name, spoil):
    spoil(page(RENT)).save(tmp_path / name, dpi=(200, 200))
    assert words(tmp_path / name) == RENT


def test_a_photograph_is_turned_as_its_camera_says(tmp_path):
    exif = Image.Exif()
    exif[ORIENTATION] = QUARTER_TURN
    path = save(tmp_path / "photo.jpg", page(RENT).rotate(90, expand=True), exif=exif)
    assert read(path).sheets[0].turn == 0
    assert words(path) == RENT


def test_every_page_of_a_tiff_is_read_at_150_dots_an_inch(tmp_path):
    path = save(tmp_path / "fax.tif", page(RENT, dpi=150), page(dpi=150), page(REPAIR, dpi=150))
    assert words(path) == f"{RENT} {REPAIR}"


def test_a_scanned_page_among_others_is_read_in_its_place(tmp_path):
    typed = [pdf_builder.pdf(pdf_builder.lines(line)) for line in ("It begins.", "It ends.")]
    path = written(tmp_path / "mixed.pdf", pdf_of(typed[0], page(RENT), typed[1]))
    assert words(path) == f"It begins. {RENT} It ends."
    assert "Its words on page 2 were read from a scan." in read(path).notices


@pytest.mark.parametrize("under", [False, True])
def test_the_picture_is_read_and_not_the_text_hidden_over_or_under_it(tmp_path, under):
    y, said = pdf_builder.HEIGHT - HEIGHT + TOP, f"{RENT} {REPAIR} {RENT}".replace("30", "90")
    layer = pdf_builder.text(LEFT, y, said, 4, setting="" if under else "3 Tr")
    data = pdf_of(page(RENT), layer=pdf_builder.pdf(layer), under=under)
    assert words(written(tmp_path / "searchable.pdf", data)) == RENT


def test_a_shaded_row_and_pale_letters_on_a_dark_one_are_read(tmp_path):
    def draw(pencil, scale):
        pencil.rectangle([scale * x for x in (20, TOP - 10, 360, TOP + 3)], 130)
        pencil.rectangle([scale * x for x in (20, 80, 360, 100)], 20)
        write(pencil, scale, LEFT, 94, REPAIR, shade=255)

    assert words(save(tmp_path / "rows.png", page(RENT, draw=draw))) == f"{RENT} {REPAIR}"


def test_another_script_is_refused_or_named(tmp_path):
    foreign = page(draw=strange_script(range(3)))
    with pytest.raises(FileError, match="script that Stetline cannot read"):
        read(save(tmp_path / "foreign.png", foreign))
    mixed = read(save(tmp_path / "mixed.tif", page(RENT, REPAIR, "It ends."), foreign))
    assert any("on page 2 are in a script" in notice for notice in mixed.notices)


def test_long_odd_words_are_not_taken_for_another_script(tmp_path):
    fields = [f"{{0holderID:{name}}}" for name in ("companyName", "lockupLength", "awardType")]
    assert "\ufffd" not in words(save(tmp_path / "form.png", page(*fields)))


def test_a_page_whose_picture_is_damaged_is_named(tmp_path):
    before, mark, after = pdf_of(page(RENT), page(REPAIR)).rpartition(b"\xff\xd8\xff")
    path = written(tmp_path / "torn.pdf", before + bytes(len(mark) + 600) + after[600:])
    assert any("Nothing was found on page 2" in each for each in read(path).notices)


def test_a_blank_page_is_refused(tmp_path):
    with pytest.raises(FileError, match="No words could be read"):
        read(save(tmp_path / "blank.png", page()))


@pytest.mark.parametrize("kind", ["png", "jpg", "tif"])
@pytest.mark.parametrize("share", [0.001, 0.5])
def test_a_picture_that_is_cut_short_is_refused(tmp_path, kind, share):
    data = save(path := tmp_path / f"cut.{kind}", page(RENT)).read_bytes()
    with pytest.raises(FileError, match="damaged or incomplete"):
        read(written(path, data[: round(share * len(data))]))


def test_too_many_pixels_are_refused_before_any_is_decoded(tmp_path):
    Image.new("L", (1, 1)).save(file := io.BytesIO(), "PNG")
    data = bytearray(file.getvalue())
    struct.pack_into(">II", data, 16, 20_000, 20_000)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    with pytest.raises(FileError, match="70 million pixels"):
        read(written(tmp_path / "huge.png", data))
    image = "/Type /XObject /Subtype /Image /Width 20000 /Height 20000 /BitsPerComponent 8"
    huge = pdf_builder.pdf(
        "612 0 0 792 0 0 cm /P Do",
        resources="/XObject << /P 6 0 R >>",
        more=[pdf_builder.stream("0", f"{image} /ColorSpace /DeviceGray")],
    )
    with pytest.raises(FileError, match="70 million pixels"):
        read(written(tmp_path / "huge.pdf", huge))


def test_too_many_pages_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SCANNED_PAGES", limits.Limit(2, "scanned pages"))
    monkeypatch.setattr("stetline.formats.scans.reading.read_sheet", None)
    pages = [page()] * 3
    for path in save(tmp_path / "a.tif", *pages), written(tmp_path / "a.pdf", pdf_of(*pages)):
        with pytest.raises(FileError, match="2 scanned pages"):
            read(path)


def test_cancel_leaves_the_later_pages_unread():
    begun = []

    def endless(sheet, progress):
        begun.append(sheet.number)
        while True:
            progress.check()

    sheets = [ScanSheet(None, number, 1.0) for number in range(50)]
    with pytest.raises(Cancelled):
        workers.on_each_sheet(endless, sheets, Progress(cancel=lambda: bool(begun)), "Reading")
    assert len(begun) < 2 * workers.MOST_WORKERS + 1


def test_larger_pages_and_files_get_fewer_workers(monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(16), raising=False)
    a4 = ScanSheet(None, 0, 1.0, pixels=3_900_000)
    kinds = a4, a4._replace(pixels=7_800_000), a4._replace(bytes_to_draw=400_000_000)
    assert [workers.worker_count([each] * 10) for each in kinds] == [4, 2, 1]


def test_a_bullet_of_any_shape_is_a_bullet(tmp_path):
    def draw(pencil, scale):
        for at, (shape, fill) in enumerate([(pencil.ellipse, None), (pencil.rectangle, 0)]):
            y = TOP + 20 * at
            shape([scale * x for x in (LEFT, y - 6.5, LEFT + 6, y - 0.5)], fill, 0, 2)
            write(pencil, scale, LEFT + 18, y, REPAIR)

    assert words(save(tmp_path / "list.png", page(draw=draw))) == f"• {REPAIR} • {REPAIR}"


def test_a_large_pdf_that_is_opened_afresh_loses_no_page(tmp_path, monkeypatch):
    monkeypatch.setattr("stetline.formats.pdf.opening.HELD_AT_ONCE", 1)
    printed = ["It begins.", "It goes on.", "It ends."]
    path = pdf_builder.write_pdf(tmp_path / "long.pdf", *map(pdf_builder.lines, printed))
    assert words(path) == " ".join(printed)
