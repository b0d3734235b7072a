import pytest

import stetline
from stetline.comparison.pairing import paired, phrases_of
from stetline.document.progress import UNWATCHED
from stetline.formats.mail import contents
from stetline.formats.reading import read_pasted
from tests.docx_builder import docx_parts, zipped
from tests.mail_builder import email
from tests.pdf_builder import lines, pdf, picture

FORM = "The Recipient keeps secret all that it learns from the Company, for {} years from today."
LEASE = "The Tenant pays the Rent to the Landlord on the first day of each month, without set-off."
DEED = "The Seller transfers the Shares to the Buyer."


def undertaking(party, years=3):
    return f"This undertaking is given by {party} Limited. {FORM.format(years)}"


def pairs(old, new):
    return paired(*([phrases_of(read_pasted(t)) for t in side] for side in (old, new)), UNWATCHED)


def test_contracts_on_one_form_find_their_own_partners():
    old = [undertaking(f"Party{number}") for number in range(40)]
    new = [undertaking(f"Party{number}", years=5) for number in reversed(range(40))]
    assert pairs(old, new) == [(at, 39 - at, True) for at in range(40)]


def test_a_stranger_on_the_same_form_is_an_unsure_partner():
    old, new = map(undertaking, ("Acme", "Beta")), map(undertaking, ("Gamma", "Acme"))
    assert pairs(old, new) == [(0, 1, True), (1, 0, False)]


def test_many_copies_of_one_document_are_all_paired():
    assert len(pairs([undertaking("Acme")] * 12, [undertaking("Acme", 5)] * 12)) == 12


@pytest.fixture
def folders(tmp_path):
    files = {
        "Lease.txt": LEASE.encode(),
        "Deed.txt": DEED.encode(),
        "more/Secrecy.txt": undertaking("Acme").encode(),
        "Minutes.txt": b"The board met and resolved nothing.",
        "~$Lease.docx": b"owner",
        ".hidden/Lease.txt": LEASE.encode(),
        "signed/torn.docx": b"PK\x03\x04 and no more",
        "signed/scan.pdf": pdf(lines(DEED), picture()),
        "signed/mail.eml": email(
            "Both attached.",
            ("1.docx", zipped(docx_parts(LEASE))),
            ("2.txt", undertaking("Acme", 5).encode()),
        ),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(bytes(content))
    return tmp_path, tmp_path / "signed"


def test_every_file_is_in_the_report_once(folders):
    report = stetline.compare_folders(*folders)
    rows = [(r.verdict, r.old and r.old.name, r.new and r.new.name) for r in report.rows]
    assert "page 2, which could not be read" in report.rows[1].doubts[0]
    assert rows == [
        ("different", "Secrecy.txt", "mail.eml#2.txt"),
        ("doubtful", "Deed.txt", "scan.pdf"),
        ("doubtful", None, "torn.docx"),
        ("unmatched", "Minutes.txt", None),
        ("same", "Lease.txt", "mail.eml#1.docx"),
    ]
    assert report.summary == "1 different, 2 doubtful, 1 unmatched, 1 the same"


def test_an_email_is_not_parsed_again_for_each_attachment(folders, monkeypatch):
    parsed, parse = [], contents.items_in
    monkeypatch.setattr(contents, "items_in", lambda *given: parsed.append(1) or parse(*given))
    stetline.compare_folders(*folders)
    assert len(parsed) == 1


def test_the_same_words_with_another_mark_are_different(tmp_path):
    for name, text in (("a", DEED), ("b", DEED.replace(".", "?"))):
        (tmp_path / name).mkdir()
        (tmp_path / name / "deed.txt").write_text(text)
    (row,) = stetline.compare_folders(tmp_path / "a", tmp_path / "b").rows
    assert (row.verdict, len(row.changes)) == ("different", 1)


def test_a_bad_folder_is_refused_and_the_work_can_be_cancelled(folders):
    (folders[0] / "empty").mkdir()
    for name, cause in (("empty", "empty"), (".", "same folder"), ("gone", "not be found")):
        with pytest.raises(stetline.FileError, match=cause):
            stetline.compare_folders(folders[0], folders[0] / name)
    shares = []
    with pytest.raises(stetline.Cancelled):
        stetline.compare_folders(*folders, progress=shares.append, cancel=lambda: len(shares) > 2)
