import csv
import io
import json
import zipfile

import pytest
from msoffcrypto.method.ecma376_agile import ECMA376Agile

import stetline
from stetline.document.progress import UNWATCHED
from stetline.formats.decryption import decrypted
from stetline.formats.encryption import encrypted_docx
from stetline.formats.reading import read_document
from stetline_app.cli.main import main
from tests.docx_builder import docx_parts, hidden, para, relationship, zipped

SECRETS = {"deleted": "Zanzibar", "unchanged": "Timbuktu", "folded": "Samarkand", "own": "Falcon"}
EXPORTS = [("-o", f"out.{suffix}") for suffix in ("docx", "pdf", "html", "csv")]
EXPORTS += [("--table", "table.docx")]


def version(days, *more, password=""):
    parts = docx_parts(
        para("The wheat comes from Samarkand."),
        para("The Buyer shall pay ", hidden("Timbuktu "), f"in {days} days.", *more),
    )
    core = relationship("rId2", "core-properties", "docProps/core.xml")
    parts["_rels/.rels"] = parts["_rels/.rels"].replace("</R", core + "</R")
    archive = io.BytesIO(zipped(parts | {"docProps/core.xml": "<a>Falcon</a>"}))
    if not password:
        return archive.getvalue()
    with zipfile.ZipFile(archive, "a") as padded:  # The library cannot write a small package.
        padded.comment = bytes(4096)
    archive.seek(0)
    return ECMA376Agile.encrypt(password, archive, spin_count=10)


@pytest.fixture
def run(application, tmp_path, monkeypatch, capsys):
    def run(*arguments, passwords=("", ""), command=("compare", "old.docx", "new.docx")):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("STETLINE_PASSWORD", "\n".join(passwords))
        note = hidden(" Settle in Zanzibar.")
        (tmp_path / "old.docx").write_bytes(version(30, note, password=passwords[0]))
        (tmp_path / "new.docx").write_bytes(version(45, password=passwords[1]))
        return main([*command, *arguments]), "".join(capsys.readouterr())

    return run


def contents(path):
    """Its bytes, with those of its parts and the text that it shows."""
    found = [path.read_bytes()]
    if path.suffix == ".docx":
        with zipfile.ZipFile(path) as package:
            found += map(package.read, package.namelist())
    if path.suffix in (".docx", ".pdf"):
        found += (each.text.encode() for each in read_document(path).paragraphs)
    return b"\n".join(found).decode(errors="replace")


def secrets_in(path):
    text = contents(path)
    return {name for name, secret in SECRETS.items() if secret in text}


@pytest.mark.parametrize(("flag", "name"), EXPORTS)
def test_an_export_holds_no_secret_unless_asked(run, tmp_path, flag, name):
    is_redline = name == "out.docx"  # which is the whole revised version
    status, said = run(flag, name)
    assert status == 0
    assert "hidden" in said.partition("Saved")[2].lower()
    assert secrets_in(tmp_path / name) == ({"unchanged", "folded"} if is_redline else set())
    assert is_redline or "Hidden text was left out." in contents(tmp_path / name)
    run(flag, name, "--keep-hidden-text", "--keep-properties", "--full")
    kept = secrets_in(tmp_path / name)
    assert {"deleted", "unchanged"} <= kept
    assert ("own" in kept) == is_redline
    assert ("folded" in kept) == name.startswith(("out.d", "out.p", "out.h"))


def test_the_terminal_and_json_show_hidden_text(run):
    assert all("Zanzibar" in run(*flags)[1] for flags in ([], ["--json", "-o", "out.csv"]))


def test_a_proofread_copy_has_no_properties_unless_asked(run, tmp_path):
    for flags, kept in ([], False), (["--remove-properties"], False), (["--keep-properties"], True):
        run("-o", "out.docx", *flags, command=("check", "new.docx"))
        assert ("own" in secrets_in(tmp_path / "out.docx")) == kept


@pytest.mark.parametrize(
    ("passwords", "flag", "name", "opens", "notice"),
    [
        (("oats", "rye"), "-o", "out.docx", "rye", "different passwords"),
        (("oats", ""), "-o", "out.pdf", "oats", "password of old.docx"),
        (("", "rye"), "--table", "table.docx", "rye", "password of new.docx"),
    ],
)
def test_a_protected_input_protects_the_export(run, tmp_path, passwords, flag, name, opens, notice):
    assert notice in run(flag, name, passwords=passwords)[1]
    with pytest.raises(stetline.PasswordError):
        read_document(tmp_path / name)
    opened = read_document(tmp_path / name, password=opens)
    assert any("45" in each.text for each in opened.paragraphs)


def test_a_small_file_is_padded_in_a_way_that_libreoffice_opens():
    small = version(30)
    archive, _ = decrypted(encrypted_docx(small, "rye"), ["rye"], UNWATCHED)
    with zipfile.ZipFile(io.BytesIO(small)) as was, zipfile.ZipFile(io.BytesIO(archive)) as now:
        assert (now.comment, now.namelist()) == (b"", was.namelist())
        assert all(now.read(name).strip() == was.read(name).strip() for name in was.namelist())


def test_a_proofread_copy_is_protected(run, tmp_path):
    run("-o", "out.docx", command=("check", "new.docx"), passwords=("", "rye"))
    assert read_document(tmp_path / "out.docx", password="rye").password == "rye"


def test_a_transcript_is_protected_and_has_no_hidden_text(run, tmp_path):
    def save(name):
        return run("-o", name, command=("paragraphs", "new.docx"), passwords=("", "rye"))[0]

    assert (save("out.md"), save("out.docx")) == (2, 0)
    assert not (tmp_path / "out.md").exists()
    saved = read_document(tmp_path / "out.docx", password="rye")
    assert saved.password == "rye"
    assert "shall pay in 45 days" in " ".join(each.text for each in saved.paragraphs)
    assert not any("docProps" in part.name for part in saved.package.parts)


def test_nothing_is_saved_until_a_format_with_no_password_is_allowed(run, tmp_path):
    asked = "-o", "out.docx", "--table", "out.csv"
    status, said = run(*asked, passwords=("", "rye"))
    assert (status, list(tmp_path.glob("out.*"))) == (2, [])
    assert "out.csv" in said
    assert "--unprotected" in said
    assert run(*asked, "--unprotected", passwords=("", "rye"))[0] == 0
    assert all("45" in contents(tmp_path / name) for name in asked[1::2])


def test_python_has_the_same_defaults(run, tmp_path):
    run(passwords=("", "rye"))
    comparison = stetline.compare("old.docx", "new.docx", password="rye")
    with pytest.raises(stetline.FileError, match="unprotected=True"):
        comparison.save("out.html")
    assert "Hidden text was left out." in comparison.save("out.html", unprotected=True)
    assert secrets_in(tmp_path / "out.html") == set()
    comparison.save("out.docx", unprotected=True, keep_hidden_text=True, keep_properties=True)
    assert secrets_in(tmp_path / "out.docx") == set(SECRETS)


def test_every_export_says_what_was_ignored(run, tmp_path):
    ignoring = "--ignore-notes", "--ignore-moves"
    for flag, name in EXPORTS[1:]:
        run(flag, name, *ignoring)
        assert all(word in contents(tmp_path / name) for word in ("gnored", "notes", "moves"))
    rows = csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text(encoding="utf-8-sig")))
    assert "Ignored: notes, moves." in [row["Note"] for row in rows if row["Kind"] == "Notice"]
    assert json.loads(run("--json", *ignoring)[1])["ignored"] == ["notes", "moves"]
