"""Marks on a page that is drawn here, so that where each word lies is known."""

from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.marks.finding import findings_in
from stetline.formats.scans.seen import SeenWord
from tests.pen import Pen

SCALE, SIZE, WIDTH, HEIGHT = 2.5, 11, 400, 300
LINES = (
    "The Buyer shall pay the price within thirty days",
    "after delivery, and shall not set off any amount",
    "that the Seller owes under another agreement.",
)
WRITING, STROKE = "handwriting or stamp", "stroke through words"


@cache
def printed():
    page = Image.new("RGB", (round(WIDTH * SCALE), round(HEIGHT * SCALE)), "white")
    font, words = ImageFont.load_default(SIZE * SCALE), []
    for number, line in enumerate(LINES):
        left, baseline = 80, 100 + 13.5 * number
        for text in line.split():
            ImageDraw.Draw(page).text((left * SCALE, baseline * SCALE), text, 0, font, "ls")
            right = left + font.getlength(text) / SCALE
            words.append(
                SeenWord(text, Box(left, baseline - 8, right, baseline), baseline, SIZE, 1)
            )
            left = right + 3
    return page, words


def box_of(text):
    return next(word.box for word in printed()[1] if word.text == text)


def marks(draw, *, ink="#202030", bilevel=False):
    page, words = printed()
    draw(Pen(page := page.copy(), SCALE, ink=ink))
    page = page.filter(ImageFilter.GaussianBlur(0.5))
    if bilevel:
        page = page.convert("L").point(lambda shade: 255 * (shade > 160))
    return findings_in(page, SCALE, words).marks


def shape(pen, kind, edges, **how):
    getattr(ImageDraw.Draw(pen.page), kind)([edge * SCALE for edge in edges], **how)


def strike(pen, text="thirty", wobble=0.4):
    box = box_of(text)
    pen.stroke((box.left - 2, box.bottom - 3), (box.right + 1, box.bottom - 3), wobble)


@pytest.mark.parametrize("bilevel", [False, True])
@pytest.mark.parametrize(
    ("draw", "name", "x", "y"),
    [
        (strike, STROKE, box_of("thirty").left + 9, 97),
        (lambda pen: strike(pen, "not", wobble=0), STROKE, box_of("not").left + 6, 110.5),
        (lambda pen: pen.stroke((80, 130), (300, 88)), STROKE, 190, 109),
        (lambda pen: pen.figures("1", 350, 92, 8), WRITING, 352, 96),
        (lambda pen: pen.figures("0", 30, 140, 14), WRITING, 33, 147),
        (lambda pen: pen.figures("45", 200, 100, 8), WRITING, 205, 104),
        (lambda pen: pen.signature(355, 262, 22, 14), WRITING, 366, 273),
        (lambda pen: pen.stamp("COPY", 120, 180), WRITING, 150, 200),
        (lambda pen: pen.patch(120, 90, 200, 116), "solid box", 160, 100),
    ],
)
def test_ink_that_was_added_is_one_mark_in_its_place(draw, name, x, y, bilevel):
    (mark,) = marks(draw, bilevel=bilevel)
    assert mark.name == name
    assert mark.box.grown(1).holds(x, y)


def test_a_stroke_names_the_words_that_it_crosses():
    assert [mark.words for mark in marks(strike)] == ["thirty"]


@pytest.mark.parametrize(
    ("ink", "draw", "name"),
    [
        ("#ffff66", lambda pen: pen.patch(120, 90, 200, 103), "highlighting"),
        ("#ffb0b0", lambda pen: pen.stamp("PAID", 120, 180), WRITING),
        ("#909090", strike, STROKE),
    ],
)
def test_pale_ink_is_seen(ink, draw, name):
    assert [mark.name for mark in marks(draw, ink=ink)] == [name]


def test_a_figure_in_a_blank_is_a_mark_without_the_blank():
    def fill_in(pen):
        shape(pen, "line", (80, 200, 300, 200), fill=0, width=2)
        pen.figures("750", 150, 190, 11)

    (mark,) = marks(fill_in)
    assert Box(145, 185, 178, 205).encloses(mark.box)


def test_a_tick_is_told_from_an_empty_box():
    def boxes(pen):
        for top in (180, 194):
            shape(pen, "rectangle", (80, top, 89, top + 9), outline=0, width=2)
        pen.curve([(82, 198), (84, 202), (84, 202), (87, 196)])

    assert [mark.name for mark in marks(boxes)] == ["empty box", "ticked box"]


def print_ornaments(pen):
    for top in (180, 196, 212):
        shape(pen, "line", (80, top, 320, top), fill=0, width=2)
    for left in (80, 200, 320):
        shape(pen, "line", (left, 180, left, 212), fill=0, width=2)
    shape(pen, "line", (80, 101.5, 170, 101.5), fill=0, width=2)
    shape(pen, "ellipse", (68, 95, 72, 99), fill=0)
    for left in range(80, 320, 3):
        shape(pen, "ellipse", (left, 240, left + 1, 241), fill=0)


def pale_table(pen):
    """Black and white breaks a hairline up."""
    rng, pixels = np.random.default_rng(0), np.array(pen.page)
    lines = np.zeros(pixels.shape[:2], bool)
    for at in (0, 1):
        lines[400 + at : 602 : 50, 200:800] = lines[400:600, 200 + at : 802 : 150] = True
    pixels[lines & (rng.random(lines.shape) < 0.7)] = 0
    pen.page.paste(Image.fromarray(pixels))


def handling(pen):
    shape(pen, "ellipse", (25, 140, 43, 158), fill=0)
    for top in (60, 230):
        shape(pen, "ellipse", (25, top, 43, top + 18), outline="#606060", width=2)
    shape(pen, "line", (20, 45, 45, 20), fill=0, width=3)
    shape(pen, "polygon", (WIDTH - 14, 0, WIDTH, 0, WIDTH, HEIGHT, WIDTH - 3, HEIGHT), fill=0)
    shape(pen, "polygon", (0, HEIGHT - 6, WIDTH, HEIGHT - 1, WIDTH, HEIGHT, 0, HEIGHT), fill=0)
    shape(pen, "line", (340, 0, 340, HEIGHT), fill="#808080", width=1)
    for x, y, side in np.random.default_rng(0).uniform(0, (WIDTH, HEIGHT, 1), (300, 3)):
        shape(pen, "ellipse", (x, y, x + side, y + side), fill=0)


def shadow(pen):
    light = np.linspace(1, 0.6, pen.page.width, dtype=np.float32)[:, None]
    pen.page.paste(Image.fromarray((np.asarray(pen.page) * light).astype(np.uint8)))


@pytest.mark.parametrize("draw", [print_ornaments, pale_table, handling])
@pytest.mark.parametrize("bilevel", [False, True])
def test_what_printing_and_scanning_leave_is_no_mark(draw, bilevel):
    assert marks(draw, bilevel=bilevel) == []


def test_a_shadow_is_no_mark_and_hides_none():
    found = marks(lambda pen: (pen.figures("60", 350, 92), shadow(pen)))
    assert [mark.name for mark in found] == [WRITING]


def test_white_letters_on_a_dark_band_are_not_struck_out():
    page, words = printed()
    band = tuple(round(edge * SCALE) for edge in (70, 86, 330, 104))
    (page := page.copy()).paste(ImageOps.invert(page.crop(band)), band)
    assert [mark.name for mark in findings_in(page, SCALE, words).marks] == ["solid box"]


def test_a_ruled_stroke_that_stays_within_a_short_word_is_found():
    box = box_of("not")
    edges = box.left + 0.8, box.bottom - 1.8, box.right - 0.4, box.bottom - 1.8
    (mark,) = marks(lambda pen: shape(pen, "line", edges, fill="black", width=2))
    assert (mark.name, mark.words) == (STROKE, "not")
