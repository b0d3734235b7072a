"""Build the sample scan: version 1 with one figure altered, printed, signed and scanned.

It needs LibreOffice. Run build_samples.py first if the contract has changed.
"""

import tempfile
import time
from pathlib import Path
from subprocess import run

import docx
import numpy as np
import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

SHIPPED = Path(__file__).resolve().parents[2] / "resources" / "stetline_resources" / "samples"
AGREED, ALTERED = "$3,000,000", "$2,000,000"  # the insurance cover
DPI = 240
SCALE = DPI / 72
INKS = "#1c2f8c", "#15151f"


def printed(folder: Path) -> pypdfium2.PdfDocument:
    document = docx.Document(str(SHIPPED / "Services Agreement v1.docx"))
    (figure,) = (each for p in document.paragraphs for each in p.runs if AGREED in each.text)
    figure.text = figure.text.replace(AGREED, ALTERED)
    document.save(str(folder / "copy.docx"))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    printing = ["soffice", profile, "--headless", "--convert-to", "pdf", "copy.docx"]
    run(printing, cwd=folder, check=True, capture_output=True)
    return pypdfium2.PdfDocument((folder / "copy.pdf").read_bytes())


def signature_lines(page: pypdfium2.PdfPage) -> list[tuple[float, float]]:
    """Where each begins, in points from the top left."""
    text, starts = page.get_textpage(), []
    search = text.search("By: _")
    while found := search.get_next():
        left, bottom, _, _ = text.get_charbox(found[0] + 4)
        starts.append((left, page.get_height() - bottom))
    return starts


def sign(page: Image.Image, left: float, line: float, ink: str, rng: np.random.Generator) -> None:
    """Loops of uneven height, leaning forwards, with a tall one to begin each name."""
    heights = rng.uniform(3, 8, 15)
    heights[[0, 6]], heights[[3, 10]], heights[-2:] = 22, 14, (2, 1)
    turns = np.linspace(0, len(heights) - 1, 900)
    height = np.interp(turns - 0.5, np.arange(len(heights)), heights)
    rise = height * (1 - np.cos(2 * np.pi * turns)) / 2 + 0.25 * turns
    x = left + 10 + 7.5 * turns + 0.3 * height * np.sin(2 * np.pi * turns) + 0.45 * rise
    places = np.column_stack([x, line - rise]) * SCALE
    ImageDraw.Draw(page).line(places.ravel().tolist(), ink, 3, "curve")


def scanned(page: Image.Image, *, in_colour: bool, rng: np.random.Generator) -> Image.Image:
    """A little askew and blurred. An office scanner keeps shades only for a page that has some."""
    page = page.rotate(rng.uniform(-0.7, 0.7), Image.Resampling.BICUBIC, fillcolor="white")
    page = page.filter(ImageFilter.GaussianBlur(0.6))
    if in_colour:
        return page
    grey = np.asarray(page.convert("L"))
    return Image.fromarray(grey + rng.normal(0, 8, grey.shape) > 160)


def main() -> None:
    rng, sheets = np.random.default_rng(1), []
    with tempfile.TemporaryDirectory() as folder:
        for page in printed(Path(folder)):
            picture, lines = page.render(SCALE).to_pil().convert("RGB"), signature_lines(page)
            for (left, line), ink in zip(lines, INKS, strict=False):
                sign(picture, left, line, ink, rng)
            has_table = "Hourly rate" in page.get_textpage().get_text_range()
            sheets.append(scanned(picture, in_colour=bool(lines) or has_table, rng=rng))
    day = time.strptime("2027-04-01", "%Y-%m-%d")
    path = SHIPPED / "Signed scan.pdf"
    sheets[0].save(
        path, append_images=sheets[1:], save_all=True, resolution=DPI, creationDate=day, modDate=day
    )
    print(f"{path.name}: {len(sheets)} pages, {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
