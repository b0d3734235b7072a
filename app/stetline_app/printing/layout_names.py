"""The layouts of a PDF, as the command line and Python name them."""

from typing import Literal, get_args

PdfLayout = Literal["pages", "changed-pages", "text", "side-by-side"]
LAYOUTS = get_args(PdfLayout)
