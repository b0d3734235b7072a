import pytest

from stetline_app.cli import passwords
from stetline_app.cli.main import main
from tests.locked_files import locked_docx


@pytest.fixture
def find(tmp_path, capsys, monkeypatch):
    def find(*typed, variable=""):
        answers, prompts = iter(typed), []
        monkeypatch.setenv(passwords.VARIABLE, variable)
        if typed:
            monkeypatch.setattr(passwords, "_has_terminal", lambda: True)
        monkeypatch.setattr("getpass.getpass", lambda words: prompts.append(words) or next(answers))
        (tmp_path / "lease.docx").write_bytes(locked_docx("Pay the Rent.", "rye"))
        status = main(["find", str(tmp_path / "lease.docx"), "rent"])
        return status, "".join(capsys.readouterr()), prompts

    return find


def test_script_gives_its_passwords_in_the_environment(find):
    status, said, prompts = find(variable="oats\nrye")
    assert (status, prompts) == (0, [])
    assert "Pay the Rent." in said


def test_without_a_terminal_nothing_is_asked(find):
    status, said, prompts = find()
    assert (status, prompts, said.count("\n")) == (2, [], 1)
    assert "lease.docx: The file is password-protected. Set STETLINE_PASSWORD" in said


def test_terminal_asks_again(find):
    status, _, prompts = find("oats", "rye")
    assert status == 0
    assert [prompt.startswith("That did not open it.") for prompt in prompts] == [False, True]


@pytest.mark.parametrize("typed", [("a", "b", "c"), ("",)])
def test_terminal_gives_up(find, typed):
    status, _, prompts = find(*typed)
    assert (status, len(prompts)) == (2, len(typed))
