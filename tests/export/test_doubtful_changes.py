"""Whoever gets a redline of a scan must not take a misreading for a change."""

import io
import re
import zipfile
from dataclasses import replace

import pytest

from stetline.comparison.comparing import compare_documents
from stetline.comparison.result import DOUBTFUL
from stetline.export.comparison_web_page import html_page
from stetline.formats.reading import read_document
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.docx_builder import write_docx
from tests.pdf_builder import lines, write_pdf


@pytest.fixture
def diff(tmp_path):
    agreed = write_docx(tmp_path / "a.docx", "Pay 30 pounds to the agent in May.")
    signed = write_pdf(tmp_path / "b.pdf", lines("Pay 80 pounds to the agent in Mav."))
    found = compare_documents(read_document(agreed), read_document(signed))
    sure, unsure = found.changes
    return replace(found, changes=(sure, replace(unsure, tags=(DOUBTFUL,))))


def test_a_page_labels_a_doubtful_change(diff):
    before, after = html_page(diff).split("[doubtful]")
    assert "agent in" in before
    assert "Mav" in after


def test_a_word_redline_says_so_beside_the_author(diff):
    redline = make_redline(diff, RedlineOptions(author="Ann"))
    body = zipfile.ZipFile(io.BytesIO(redline.data)).read("word/document.xml").decode()
    authors = re.findall(r'<w:ins [^>]*author="([^"]*)"', body)
    assert authors == ["Ann", "Ann (doubtful: unclear on the scan)"]
    assert "1 doubtful change" in " ".join(redline.notices)
