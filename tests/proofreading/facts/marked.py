"""Drafts in which «these marks» enclose the words that a rule must flag, and no others."""

import re

from tests.docx_builder import table, write_docx
from tests.proofreading.slips import findings

OPENING = (
    "HAULAGE AGREEMENT\n\nThis Agreement is dated 8 May 2028 and is made between Birch Freight "
    "Limited (company number 04417702) of 27 Cable Road, Hull HU1 3RT (the “Carrier”) and Elm "
    "Stores, Inc., a Texas corporation with offices at 900 Pecan Street, Austin, Texas 78701 "
    "(the “Shipper”).\n\n"
)


def judged(rule, draft, opening=OPENING):
    """The words that the rule flags, and those that it should."""
    found = findings(rule, opening + re.sub("[«»]", "", draft))
    return [each.text for each in found], re.findall("«(.*?)»", draft)


def judged_table(rule, rows, folder):
    cells = [[cell.strip("«»") for cell in row.split("|")] for row in rows]
    path = write_docx(folder / "table.docx", "The charges are these.", table(*cells))
    return [each.text for each in findings(rule, path)], re.findall("«(.*?)»", " ".join(rows))
