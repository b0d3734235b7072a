"""A PDF can take in a picture's whole file: what is cropped off, its author and its place."""

from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO

from PIL import Image

from stetline.document.package import Part
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.markup import A, Element, R, V, integer
from stetline.formats.docx.package.opening import linked_part
from stetline.formats.libreoffice import NotRendered

Crop = tuple[float, ...]  # the shares that are cut from the left, top, right and bottom

_JPEG = b"\xff\xd8"
_BITMAPS = ("JPEG", "PNG", "GIF", "BMP", "TIFF")
_SIDES = ("left", "top", "right", "bottom")


def bare_pictures(output: EditedPackage) -> None:
    """Leaves of each bitmap only the pixels that show somewhere."""
    crops = defaultdict[Part | None, set[Crop]](set)
    for part, root in output.trees.items():
        for link, crop in _uses(root):
            crops[linked_part(part, link)].add(crop)
    for part in output.package.parts:
        if part.blob.startswith(_JPEG) or any(map(any, crops[part])):
            part.blob = _bare(part.blob, crops[part])


def _uses(root: Element) -> Iterator[tuple[str | None, Crop]]:
    for picture in root.iter(A + "blip"):
        cut = next(picture.itersiblings(A + "srcRect"), picture)
        shares = (integer(cut.get(side[0]), 0) / 100_000 for side in _SIDES)
        yield picture.get(R + "embed"), tuple(shares)
    for picture in root.iter(V + "imagedata"):
        yield picture.get(R + "id"), tuple(_share(picture.get(f"crop{s}", "")) for s in _SIDES)


def _share(text: str) -> float:
    """VML writes a half as ".5" or as "32768f"."""
    try:
        return min(1, max(0, float(text.removesuffix("f")) / (65536 if "f" in text else 1)))
    except ValueError:
        return 0


def _bare(blob: bytes, crops: set[Crop]) -> bytes:
    saved = BytesIO()
    try:
        with Image.open(BytesIO(blob), formats=_BITMAPS) as whole:
            is_photo = blob.startswith(_JPEG)
            pixels = whole.convert("RGB" if is_photo else "RGBA")
            shown = Image.new(pixels.mode, pixels.size, "white")
            for crop in crops or {(0, 0, 0, 0)}:
                left, top, right, bottom = (min(max(share, 0), 1) for share in crop)
                x, y = int(left * whole.width), int(top * whole.height)
                end = round((1 - right) * whole.width), round((1 - bottom) * whole.height)
                shown.paste(pixels.crop((x, y, max(x, end[0]), max(y, end[1]))), (x, y))
            density = whole.info.get("dpi", (96, 96))
            shown.save(saved, "JPEG" if is_photo else "PNG", quality=92, dpi=density)
    except (OSError, ValueError, Image.DecompressionBombError):
        if blob.startswith(_JPEG):
            raise NotRendered("a photograph in it is damaged or too large") from None
        return blob  # a drawing, which LibreOffice draws afresh
    return saved.getvalue()
