import io

import pytest
from PIL import Image

import stetline
from stetline.formats.reading import read_document, read_plain_text
from tests.docx_builder import docx_parts, write_docx, zipped
from tests.locked_files import locked_docx
from tests.mail_builder import email, outlook, outlook_storage
from tests.pdf_builder import lines, pdf

RENT, DEPOSIT = "Pay the Rent in 45 days.", "Pay the Deposit."
LEASE = ("Lease.docx", zipped(docx_parts(RENT)))
LOGO = ("image001.png", b"\x89PNG" + bytes(20_000))
SCAN = ("Scan.jpg", b"\xff\xd8\xff" + bytes(20_000))


@pytest.fixture
def saved(tmp_path):
    def save(message, name="mail.eml"):
        (tmp_path / name).write_bytes(bytes(message))
        return tmp_path / name

    return save


def texts(path):
    return [paragraph.text for paragraph in read_document(path).paragraphs]


WITH_THE_LEASE = {
    "eml": email("See attached.", LOGO, LEASE, ("Me.vcf", b"BEGIN:VCARD"), ("ATT00001.txt", b"x")),
    "windows": b"\xef\xbb\xbf" + bytes(email("Hello", LEASE)).replace(b"\n", b"\r\n"),
    "mbox": b"From seller Mon Jan  5 2026\n" + bytes(email("Hello", LEASE)),
    "forwarded": email("FYI", email("Hello", LEASE)),
    "twice": email("FYI", LEASE, email("Hello", LEASE)),
    "msg": outlook("See attached.", LOGO, LEASE),
    "forwarded msg": outlook("FYI", outlook_storage("Hello", LEASE, header=24)),
    "msg in eml": email("FYI", ("Signed.msg", outlook("Hello", LEASE))),
}


@pytest.mark.parametrize("kind", WITH_THE_LEASE)
def test_an_email_is_read_as_its_document_whatever_it_is_called(saved, kind):
    path = saved(WITH_THE_LEASE[kind], "mail.txt")
    document = read_document(path)
    assert (document.name, document.path, texts(path)) == ("Lease.docx", path, [RENT])
    assert document.notices == ("It is an attachment of an email.",)


def test_several_documents_are_listed_and_each_can_be_named(saved):
    other = ("Lease.docx", zipped(docx_parts(DEPOSIT)))
    path = saved(email("Both.", LEASE, other, ("../#1 é", pdf(lines("Signed.")))), "No #2.eml")
    with pytest.raises(stetline.AttachmentError) as refusal:
        read_document(path)
    assert "“Lease.docx”, “Lease (2).docx”, “_#1 é”" in str(refusal.value)
    assert list(map(texts, refusal.value.choices)) == [[RENT], [DEPOSIT], ["Signed."]]
    assert "2 other attachments were not read" in read_document(f"{path}#Lease.docx").notices[0]
    assert texts(f"{path}#body") == ["Both."]
    with pytest.raises(stetline.FileError, match=r"has no “Deed\.docx”"):
        read_document(f"{path}#Deed.docx")


HTML = """<html><head><style>p {color: red}</style></head><body><p>Pay  the
<b>Rent</b> &amp; tax:</p><ol type=a start=2><li><p>in £</p><li>on time</ol></body></html>"""


@pytest.mark.parametrize(
    "message",
    [email("Old words.", LOGO, html=HTML), outlook(HTML.replace("£", "&pound;").encode())],
    ids=["eml", "msg"],
)
def test_without_a_document_the_text_is_read_as_it_is_shown(saved, message):
    assert texts(path := saved(message)) == ["Pay the Rent & tax:", "b. in £", "c. on time"]
    assert "text of the email" in read_plain_text(path).notices[0]


def test_flowed_lines_and_windows_quotation_marks(saved):
    head = b"From: a@example.com\nContent-Type: text/plain; charset=iso-8859-1; format=flowed\n\n"
    assert texts(saved(head + b"The \x93Rent\x94 \nis due.\n")) == ["The “Rent” is due."]


def test_a_notice_that_opens_like_an_email_stays_text(saved):
    notice = ["From: The Landlord", "To: The Tenant", "Subject: Rent", "Date: 1 May", RENT]
    assert texts(saved("\n".join(notice).encode(), "notice.txt")) == notice


REFUSED = {
    "cut short": (bytes(email("Hello", LEASE))[:-200], "email is damaged"),
    "no head": (bytes(email("Hello", LEASE)).partition(b"\n\n")[2], "email is damaged"),
    "lost boundary": (
        bytes(email("Hello", LEASE, html="<p>Hello")).replace(b"--\n\n--", b"--\n\n++"),
        "email is damaged",
    ),
    "torn msg": (outlook("Hello", LEASE)[:-900], "damaged"),
    "scan": (email("Signed copy attached.", LOGO, SCAN), "#Scan.jpg: Th"),
    "draft and scan": (email("Both.", LEASE, SCAN), "holds 2 documents"),
    "torn attachment": (email("Hello", ("Lease.docx", LEASE[1][:99])), "#Lease.docx: .* damaged"),
    "older format": (email("Hello", ("Lease.rtf", b"{\\rtf1 Rent}")), "Save the attachment"),
    "encrypted": (email("Hello", ("smime.p7m", b"0\x80")), "encrypted"),
    "empty": (email(""), "no attached document"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refusals(saved, kind):
    message, cause = REFUSED[kind]
    with pytest.raises(stetline.FileError, match=cause):
        read_document(saved(message))


def test_a_word_attachment_gives_a_redline_but_never_over_its_email(saved, tmp_path):
    path = saved(email("Hello", LEASE), "mail.docx")
    agreed = write_docx(tmp_path / "agreed.docx", RENT.replace("45", "30"))
    comparison = stetline.compare(agreed, f"{path}#Lease.docx")
    comparison.save(tmp_path / "redline.docx")
    assert len(read_document(tmp_path / "redline.docx").revisions) == 2
    with pytest.raises(stetline.FileError, match="overwrite"):
        comparison.save(path)


def test_a_protected_attachment_keeps_its_password(saved):
    path = saved(email("Hello", ("Lease.docx", locked_docx(RENT, "secret"))))
    with pytest.raises(stetline.PasswordError, match=r"mail\.eml#Lease\.docx"):
        read_document(path)
    assert read_document(path, password="secret").password == "secret"


@pytest.mark.parametrize("how", [{"disposition": "inline"}, {"cid": "<f_1>"}, {}])
def test_a_page_in_black_and_white_is_not_taken_for_a_logo(saved, how):
    def picture(name, size):
        Image.new("1", size, 1).save(data := io.BytesIO(), "PNG")
        return name, data.getvalue(), how

    signed, banner = picture("image001.png", (1240, 1754)), picture("image002.png", (2400, 800))
    with pytest.raises(stetline.AttachmentError, match=r"2 documents.*image001"):
        read_document(saved(email("Signed below.", LEASE, signed, banner)))


def test_a_torn_outlook_message_is_not_sent_to_word_for_repair(saved):
    with pytest.raises(stetline.FileError, match="email is damaged"):
        read_document(saved(outlook("Hello", LEASE)[:600], "mail.msg"))
