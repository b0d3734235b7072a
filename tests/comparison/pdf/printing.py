"""Words and pages for the tests of PDFs."""

from io import BytesIO
from zipfile import ZipFile

from stetline.api.reviewing import review_diff
from stetline.comparison.comparing import compare_documents
from stetline.comparison.options import NOTHING
from stetline.formats.reading import read_document
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.comparison.laws import check_laws
from tests.pdf_builder import text, wrapped

RENT = "The Tenant shall pay the Rent within 30 days, without any deduction."
TERM = "The Term begins on the date of this Lease and ends five years later."
REPAIR = "The Landlord shall keep the roof and the outer walls in good repair."


def listed(diff):
    return [(change.old, change.new) for change in diff.changes]


def headed(*headers):
    return [
        text(72, 40, header) + wrapped(words) + text(300, 750, str(number))
        for number, (header, words) in enumerate(zip(headers, (RENT, TERM, REPAIR), strict=True), 1)
    ]


def rows(*cells, y=200):
    return "".join(
        text(72 + 200 * column, y + 24 * number, words)
        for number, row in enumerate(cells)
        for column, words in enumerate(row)
        if words
    )


FEES = (["Service", "Fee"], ["Cleaning", "500"], ["Parking", "90"])


def both_ways(folder, old, new, *, redlined=False):
    """What is listed between two files, given as their bytes, with formatting ignored.

    The other order must list as much. With `redlined`, nothing may be cosmetic, and the redline
    must track it.
    """
    documents = []
    for name, data in (("old", old), ("new", new)):
        path = folder / (name + {b"%P": ".pdf", b"PK": ".docx"}.get(data[:2], ".txt"))
        path.write_bytes(data)
        documents.append(read_document(path))
    ignoring = NOTHING._replace(formatting=True)
    diff, back = (compare_documents(*x, ignoring=ignoring) for x in (documents, documents[::-1]))
    assert len(diff.changes) == len(back.changes)
    check_laws(diff)
    if redlined:
        assert not any(
            "cosmetic" in change.tags
            for change in review_diff(diff, proofreading=None).diff.changes
        )
        redline = make_redline(diff, RedlineOptions())
        assert redline.sound
        assert b" w:author=" in ZipFile(BytesIO(redline.data)).read("word/document.xml")
    return [change.summary for change in diff.changes]
