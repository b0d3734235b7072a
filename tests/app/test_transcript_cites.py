import json

from stetline_app.cli.main import main
from tests.comparison.test_transcripts import CERTIFIED, ROUGH


def copies(folder):
    (folder / "rough.txt").write_text(ROUGH)
    (folder / "final.txt").write_bytes(CERTIFIED["down.txt"])
    return folder / "rough.txt", folder / "final.txt"


def test_the_terminal_cites_changes_and_phrases(tmp_path, capsys):
    rough, final = map(str, copies(tmp_path))
    main(["compare", rough, final])
    assert "A. I did (1:10 → 6:5) [-not -]read it" in capsys.readouterr().out
    main(["compare", rough, final, "--json"])
    change = json.loads(capsys.readouterr().out)["changes"][1]
    assert (change["old_cite"], change["new_cite"]) == ("1:10", "6:5")
    main(["find", final, "objection"])
    assert capsys.readouterr().out.startswith("6:2 MS. LUND: Objection.\n")


def test_the_window_cites_each_change(reader, tmp_path):
    reader.drop(reader.window, *copies(tmp_path))
    reader.press("Compare")
    assert any("1:10 → 6:5" in row for row in reader.listed())
    assert any("1:10 → 6:5" in row.replace("\xa0", " ") for row in reader.screen())
