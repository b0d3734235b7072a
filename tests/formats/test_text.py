import textwrap

import pytest

from stetline.formats.reading import read_document, read_pasted, read_plain_text

CLAUSES = [
    "LEASE",
    "1. Rent. Señora Núñez shall pay the Landlord £900 a month (the “Rent”), without set-off, on "
    "the first day of each month, as adjusted under clause 4. Late Rent bears interest.",
    "2. Use. The Tenant shall not (a) sublet the Premises, (b) alter them, or (c) keep there any "
    "non-domestic animal, unless the Landlord has first agreed to it in writing.",
    "Signed as a deed.",
]
TEXT = "\n\n".join(CLAUSES) + "\n"


def paragraphs(text):
    return [paragraph.text for paragraph in read_pasted(text).paragraphs]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    path, text = tmp_path / "lease.txt", TEXT.replace("\n", line_end)
    path.write_bytes(text.encode(encoding))
    assert [p.text for p in read_document(path).paragraphs] == CLAUSES
    assert read_plain_text(path) == (text, read_document(path).notices)
    assert bool(read_document(path).notices) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("encoding", "text", "name"),
    [
        ("cp1252", "The rent is £500.", "Windows-1252"),
        ("cp1252", "It’s the “Rent”.", "Windows-1252"),
        ("cp1252", "See § 4 of the Act.", "Windows-1252"),
        ("cp1252", "Señora Núñez shall pay.", "Windows-1252"),
        ("cp1250", "Sprzedający oświadcza, że jest właścicielem.", "Windows-1250"),
        ("iso8859-2", "Sprzedający oświadcza, że jest właścicielem.", "ISO-8859-2"),
        ("cp1254", "Satıcı malı teslim edeceğini kabul eder.", "Windows-1254"),
        ("cp1257", "Nuomininkas įsipareigoja mokėti „nuomą“ kiekvieną mėnesį.", "Windows-1257"),
        ("euc-jp", "買主は三十日以内に代金を支払うものとする。", "EUC-JP"),
        ("cp1251", "Покупатель обязан оплатить товар в течение тридцати дней.", "Windows-1251"),
        ("cp932", "買主は三十日以内に代金を支払うものとする。", "Windows-932"),
    ],
)
def test_code_page_is_found_and_told(tmp_path, encoding, text, name):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    document = read_document(tmp_path / "a.txt")
    assert document.paragraphs[0].text == text
    assert name in document.notices[0]


@pytest.mark.parametrize("word", ["£5", "€5", "Buyer’s", "“Fee”", "café", "Nestlé", "§ 4", "m²"])
def test_an_english_clause_with_one_sign_or_accent_is_western(tmp_path, word):
    text = f"The parties agree that the {word} entry in the schedule is final and binding on both."
    (tmp_path / "a.txt").write_bytes(text.encode("cp1252"))
    assert read_document(tmp_path / "a.txt").paragraphs[0].text == text


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_wrapping_at_any_width_is_undone(gap):
    for width in range(40, 133):
        wrapped = gap.join(textwrap.fill(clause, width) for clause in CLAUSES[:3])
        assert paragraphs(wrapped) == CLAUSES[:3], width


def test_a_paragraph_to_a_line_stays_so():
    lines = [*CLAUSES[:2], "The services are", "hosting of the platform and its data", "support"]
    assert paragraphs("\r\n".join(lines)) == lines


def test_short_lines_stay_apart():
    assert paragraphs("Acme Ltd\n1 Mill Lane\nand others") == [
        "Acme Ltd",
        "1 Mill Lane",
        "and others",
    ]


def test_headings_and_items_stay_apart_in_wrapped_text():
    text = """
        ARTICLE II
        DUTIES

        The Tenant  shall,  for the whole of the Term and at its
        own cost:
          (a) keep the Premises and the garden in good repair;
          (b) insure them for their full value, as set out in
              Section 4.2; and
          (c) pay all pre- and post-completion charges.
    """
    assert paragraphs(text) == [
        "ARTICLE II",
        "DUTIES",
        "The Tenant shall, for the whole of the Term and at its own cost:",
        "(a) keep the Premises and the garden in good repair;",
        "(b) insure them for their full value, as set out in Section 4.2; and",
        "(c) pay all pre- and post-completion charges.",
    ]


def test_wrapped_japanese_gains_no_spaces():
    clause = "買主は本契約の締結の日から三十日以内に売主の指定する口座に代金を支払うものとする。"
    assert paragraphs("\n".join(textwrap.wrap(clause, 18))) == [clause]


def test_blank_lines_and_reserved_characters():
    assert paragraphs("\ufeff \n\na\ufffc\u2029\f\nb\n") == ["a\ufffd", "b"]
    assert paragraphs(" \n") == []


def test_stray_control_character_does_not_make_text_binary(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT.replace("LEASE", "LEASE\0") + "\x1a", "utf-8")
    assert [p.text for p in read_document(tmp_path / "a.txt").paragraphs] == [
        "LEASE\ufffd",
        *CLAUSES[1:],
    ]


def test_padding_and_the_marks_of_joined_files_are_not_text(tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffPay.\n\ufeffSign.\n".encode() + bytes(40))
    assert [p.text for p in read_document(tmp_path / "a.txt").paragraphs] == ["Pay.", "Sign."]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_far_down_the_file_counts(tmp_path, encoding):
    text = "The Tenant shall keep the Premises in repair.\n" * 6000 + "The rent is £500."
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_plain_text(tmp_path / "a.txt").text == text


def test_ascii_is_not_named(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"Pay.\x1a")
    assert read_document(tmp_path / "a.txt").notices == ()
