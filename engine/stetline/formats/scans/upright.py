"""Finds which way up a page is, levels it, and lays it out in strips."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from stetline.formats.scans.blobs import InkMask
from stetline.formats.scans.layout.cleaning import GreyPixels, flattened, ink_of, skew_of, softened
from stetline.formats.scans.layout.ordering import rows_in_order
from stetline.formats.scans.layout.ruling import Ruling, rub_out_rules
from stetline.formats.scans.layout.strips import InkStrip, strips_in
from stetline.formats.scans.recogniser import ENGLISH, LATIN
from stetline.formats.scans.sheets import ScanSheet
from stetline.formats.scans.words import words_in

SAMPLE_STRIPS, SAMPLE_BLOBS = 5, 40
SURE = 0.85  # the chance of a word's least certain letter
LEGIBLE = 0.7  # of a sample's letters in sure words, with which no other way need be tried
FLUENT = 0.93  # with which no other network need be
BETTER = 0.15
COLOURED = 24  # of 255, between two channels


class CleanPage(NamedTuple):
    grey: GreyPixels  # without its rules
    ink: InkMask
    ruling: Ruling
    ruled: GreyPixels  # with them


class UprightPage(NamedTuple):
    sheet: ScanSheet
    picture: Image.Image  # as it was scanned, but level
    clean: CleanPage
    strips: list[InkStrip]  # in reading order
    model: str = ENGLISH  # the network that reads it best


def cleaned(picture: Image.Image, scale: float) -> CleanPage:
    grey = flattened(picture, scale)
    soft, ruled = softened(grey), grey.copy()
    ink = ink_of(soft).copy()
    return CleanPage(grey, ink, rub_out_rules(grey, soft, ink, scale), ruled)


def set_upright(sheet: ScanSheet) -> UprightPage:
    """Print reads well only one way up."""
    drawn = _without_idle_colour(sheet.source.draw(sheet.number, sheet.scale, True))
    ink = ink_of(softened(flattened(drawn, sheet.scale)))
    skew, level = skew_of(ink)
    best = _laid_out(sheet._replace(skew=skew), drawn)
    most = _legibility(best)
    if most < LEGIBLE and best.strips:
        sideways_skew, upright = skew_of(np.rot90(ink))
        turns = [(180, skew)] * (2 * level > upright)
        turns += [(90, sideways_skew), (270, sideways_skew)] * (2 * upright > level)
        for turn, lean in turns:
            page = _laid_out(sheet._replace(turn=turn, skew=lean), drawn)
            if (share := _legibility(page)) > most + BETTER:
                best, most = page, share
            if most >= LEGIBLE:
                break
    if most < FLUENT and _reads_better_with_accents(best, most):
        return best._replace(model=LATIN)
    return best


def _without_idle_colour(drawn: Image.Image) -> Image.Image:
    red, green, blue = drawn.reduce(4).split()
    differences = ImageChops.difference(red, green), ImageChops.difference(green, blue)
    is_grey = not any(any(each.histogram()[COLOURED:]) for each in differences)
    return drawn.convert("L") if is_grey else drawn


def _laid_out(sheet: ScanSheet, drawn: Image.Image) -> UprightPage:
    picture = sheet.straightened(drawn)
    clean = cleaned(picture, sheet.scale)
    strips = rows_in_order(strips_in(clean.ink, sheet.scale), clean.ruling)
    return UprightPage(sheet, picture, clean, strips)


def _sample(page: UprightPage) -> list[InkStrip]:
    def letters(strip: InkStrip) -> int:
        return sum(blob.height > strip.size / 3 for blob in strip.blobs)

    longest = sorted(page.strips, key=letters)[-SAMPLE_STRIPS:]
    return [InkStrip(x.blobs[:SAMPLE_BLOBS], x.box, x.baseline, x.slope, x.size) for x in longest]


def _legibility(page: UprightPage) -> float:
    words = [x for strip in _sample(page) for x in words_in(page.clean.grey, strip, page.model)]
    words = [word for word in words if not word.is_shape]
    sure = sum(len(x.text) for x in words if x.chance >= SURE and sum(map(str.isalnum, x.text)) > 1)
    return sure / max(sum(len(word.text) for word in words), 4)


def _reads_better_with_accents(page: UprightPage, english: float) -> bool:
    return bool(page.strips) and _legibility(page._replace(model=LATIN)) > english + BETTER / 3
