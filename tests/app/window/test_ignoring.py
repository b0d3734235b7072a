import json

from PySide6.QtWidgets import QCheckBox

from tests.docx_builder import write_docx


def deal(folder, name, *texts):
    return [write_docx(folder / f"{name} {n}.docx", text) for n, text in enumerate(texts)]


def test_an_ignore_option_belongs_to_one_comparison(reader, tmp_path, settings_folder):
    reader.compare("Pay the Fee in 30.", "Pay the fee in 45.")
    reader.menu("View", "Ignore", "Case")
    reader.keys("F5")
    assert reader.screen() == ["Pay the fee in [-30-]{+45+}."]
    reader.menu("File", "Swap Versions")
    assert reader.button("Ignoring case").isVisible()
    assert "ignoring" not in json.loads((settings_folder / "settings.json").read_bytes())

    reader.drop(reader.window, *deal(tmp_path, "lease", "Pay the Rent.", "Pay the rent."))
    assert reader.job.ignoring.now.names == []
    reader.press("Back to the comparison")
    assert reader.button("Ignoring case").isVisible()
    reader.drop(reader.window, *deal(tmp_path, "loan", "Pay the Sum.", "Pay the sum."))
    reader.press("Compare")
    assert reader.screen() == ["Pay the [-Sum-]{+sum+}."]


def test_one_chosen_beforehand_holds_for_the_next_documents_alone(reader, tmp_path):
    reader.menu("View", "Ignore", "Case")
    reader.compare("Pay the Fee.", "Pay the fee.")
    assert "No differences" in reader.labels()
    reader.drop(reader.window, *deal(tmp_path, "loan", "Pay the Sum.", "Pay the sum.", "Pay it."))
    reader.wait()
    assert reader.job.ignoring.now.names == []


def test_the_first_release_s_stored_choices_ask_for_nothing(open_reader, settings_folder):
    stored = {"format": 1, "ignoring": ["case"], "remove_properties": False, "author": "Ann"}
    (settings_folder / "settings.json").write_text(json.dumps(stored))
    reader = open_reader()
    reader.compare("Pay the Fee.", "Pay the fee.")
    assert reader.screen() == ["Pay the [-Fee-]{+fee+}."]
    reader.keys("Ctrl+E")
    assert reader.dialog().author.text() == "Ann"
    assert not any(box.isChecked() for box in reader.dialog().findChildren(QCheckBox))
