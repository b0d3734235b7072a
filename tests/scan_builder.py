"""Small scanned pages for tests, in Pillow's own font. Lengths are in points."""

import io

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw, ImageFilter, ImageFont

WIDTH, HEIGHT, LEFT, TOP, LEADING, SIZE = 380, 150, 30, 45, 16, 11


def page(*lines, dpi=200, draw=None):
    """`draw` is given a pencil and the pixels to a point, before the lines are printed."""
    scale = dpi / 72
    paper = Image.new("L", (round(WIDTH * scale), round(HEIGHT * scale)), 255)
    if draw:
        draw(ImageDraw.Draw(paper), scale)
    for at, line in enumerate(lines):
        write(ImageDraw.Draw(paper), scale, LEFT, TOP + LEADING * at, line)
    blurred = np.asarray(paper.filter(ImageFilter.GaussianBlur(0.6)))
    grain = np.random.default_rng(0).normal(0, 4, blurred.shape)
    scanned = Image.fromarray((20 + 0.87 * blurred + grain).clip(0, 255).astype(np.uint8))
    scanned.info["dpi"] = dpi, dpi
    return scanned


def write(pencil, scale, x, y, words, size=SIZE, shade=0):
    """Returns where the words end."""
    font = ImageFont.load_default(size * scale)
    pencil.text((x * scale, y * scale), words, shade, font, "ls")
    return x + font.getlength(words) / scale


def strange_script(rows):
    """Draws lines of square signs, made of strokes as Chinese characters are."""

    def draw(pencil, scale):
        chance = np.random.default_rng(1)
        for y in (TOP + LEADING * row for row in rows):
            for x in range(LEFT, WIDTH - 2 * LEFT, SIZE):
                for ends in chance.integers(4, size=(5, 2, 2)) * 3 + (x, y - 9):
                    pencil.line((ends * scale).ravel().tolist(), 0, 2)

    return draw


def save(path, first, *others, **options):
    """In the format that the name ends in."""
    more = {"save_all": True, "append_images": [x.copy() for x in others]} if others else {}
    first.save(path, dpi=first.info["dpi"], **more, **options)
    return path


def pdf_of(*pages, layer=None, under=False):
    """A page is a picture or the bytes of a PDF. `layer` is a PDF to lay with each picture."""
    file = pypdfium2.PdfDocument.new()
    for each in pages:
        if isinstance(each, bytes):
            file.import_pages(pypdfium2.PdfDocument(each))
            continue
        picture, sheet = pypdfium2.PdfImage.new(file), file.new_page(WIDTH, HEIGHT)
        each.save(jpeg := io.BytesIO(), "JPEG")
        picture.load_jpeg(jpeg, inline=True)
        picture.set_matrix(pypdfium2.PdfMatrix().scale(WIDTH, HEIGHT))
        drawn = [picture]
        if layer:
            source = pypdfium2.PdfDocument(layer)
            drawn.append(source.page_as_xobject(0, file).as_pageobject())
        for item in reversed(drawn) if under else drawn:
            sheet.insert_obj(item)
        sheet.gen_content()
    file.save(data := io.BytesIO())
    return data.getvalue()
