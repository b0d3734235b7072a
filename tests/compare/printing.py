"""Words and pages for the tests of PDFs."""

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
