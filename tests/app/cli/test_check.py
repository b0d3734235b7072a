import json

import pytest

from stetline.formats.reading import read_document
from stetline.proofreading.checking import check_contract
from stetline.storage.proofreading import ProofreadingFile
from stetline_app.cli.main import main
from tests.docx_builder import para, write_docx
from tests.proofreading.slips import contract_of

TEXT = "The buyer shall pay the Setup Fee when the the seller asks."


@pytest.fixture
def check(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_docx(tmp_path / "a.docx", para("Fees", level=0), para(TEXT, level=1))

    def call(*words):
        try:
            status = main(["check", *words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


def test_each_finding_is_a_line(check):
    assert check("a.docx") == (
        1,
        "a.docx:1.1: undefined-term: “Setup Fee” is not defined. [warning]\n"
        "a.docx:1.1: repeated-word: “the” is written twice. [error]\n"
        "a.docx: 1 error, 1 warning\n",
        "",
    )


def test_explain_shows_the_votes_and_the_fix(check):
    printed = check("a.docx", "--explain")[1]
    assert "+2.50  After “the” or “any”." in printed
    assert "Fix: “the the” → “the”" in printed


def test_a_master_and_a_skipped_rule_leave_nothing(check, tmp_path):
    (tmp_path / "master.txt").write_text('"Setup Fee" means $5.')
    done = check("a.docx", "--with", "master.txt", "--off", "repeated-word")
    assert done == (0, "a.docx: nothing found\n", "")


def test_a_bad_file_does_not_stop_the_rest(check):
    status, printed, complaint = check("gone.docx", "a.docx", "--json")
    record = json.loads(printed)
    assert (status, complaint.count("\n")) == (2, 1)
    assert [each["file"] for each in record["refused"]] == ["gone.docx"]
    assert [(each["file"], each["sentence"]) for each in record["findings"]] == [
        ("a.docx", TEXT)
    ] * 2


def test_stored_choices_apply_unless_defaults_are_asked_for(check, tmp_path, settings_folder):
    contract = contract_of(tmp_path / "a.docx")
    key = check_contract(contract).findings[0].key
    ProofreadingFile(settings_folder).update(
        lambda choices: choices.with_rule("repeated-word", on=False).with_dismissed(
            contract, [key], on=True
        )
    )
    assert check("a.docx")[:2] == (0, "a.docx: nothing found; 1 dismissed\n")
    assert check("a.docx", "--defaults")[0] == 1


def test_the_copy_has_comments_and_only_the_chosen_fixes(check, tmp_path):
    check("a.docx", "-o", "plain.docx")
    check("a.docx", "-o", "fixed.docx", "--fix", "repeated-word", "--author", "Ann")
    plain, fixed = (read_document(tmp_path / name) for name in ("plain.docx", "fixed.docx"))
    assert (len(plain.comments), plain.revisions, plain.paragraphs[1].text) == (2, (), TEXT)
    assert fixed.paragraphs[1].text == TEXT.replace("the the", "the")
    assert {revision.author for revision in fixed.revisions} == {"Ann"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a.docx --off speling", "no rule “speling”"),
        ("a.docx --fix all", "need -o"),
        ("a.docx a.docx -o b.docx", "one file at a time"),
        ("a.docx -o b.pdf", "ends in .docx"),
        ("a.docx -o a.docx", "a.docx"),
        ("a.txt -o b.docx", "Only a Word file"),
    ],
)
def test_refusals(check, tmp_path, words, cause):
    (tmp_path / "a.txt").write_text(TEXT)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, printed, complaint = check(*words.split())
    assert (status, printed, complaint.count("\n")) == (2, "", 1)
    assert cause in complaint
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_documents_text_cannot_act_on_the_terminal(check, tmp_path):
    (tmp_path / "b.txt").write_text(TEXT.replace("buyer", "\u202ebuyer"), encoding="utf-8")
    assert "\u202e" not in check("b.txt", "--explain")[1]


def test_joined_findings_keep_every_comment_and_fix(check, tmp_path):
    text = "The buyer shall pay inaccordance with the order.Title passes when theBuyer has paid."
    write_docx(tmp_path / "b.docx", text)
    (joined,) = json.loads(check("b.docx", "--json", "-o", "c.docx", "--fix", "all")[1])["findings"]
    assert [each["fix"] for each in joined["joined"]] == [
        "in accordance",
        "order. Title",
        "the Buyer",
    ]
    copy = read_document(tmp_path / "c.docx")
    assert len(copy.comments) == 3
    assert "in accordance with the order. Title passes when the Buyer" in copy.paragraphs[0].text
