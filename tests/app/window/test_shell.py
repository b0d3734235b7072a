from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from stetline_app.window.shell import theme
from tests.app.reader import LEFT
from tests.docx_builder import inserted, para


def test_size_and_layout_are_remembered(open_reader):
    first = open_reader()
    first.compare("Pay 30.", "Pay 45.")
    first.keys("Ctrl+2", "Ctrl+=", "Ctrl+L")
    first.window.resize(790, 640)
    first.window.close()

    second = open_reader()
    assert second.opened_at.height() == 640
    second.compare("Pay 30.", "Pay 45.")
    assert second.screen("new") == ["Pay {+45+}."]
    assert second.page.zoom == 1.1
    assert not second.view.review.list.isVisible()


def test_recent_files_fill_the_zones_and_can_be_cleared(open_reader, settings_folder):
    open_reader().compare("Pay 30.", "Pay 45.")
    reader = open_reader()
    recent = reader.job.start.recent.list
    for row in (0, 1):
        QTest.mouseClick(
            recent.viewport(), LEFT, pos=recent.visualItemRect(recent.item(row)).center()
        )
    reader.press("Compare")
    assert reader.screen() == ["Pay [-30-]{+45+}."]
    reader.keys("Ctrl+N")
    reader.press("Clear recent files")
    assert not recent.isVisible()
    assert "old.docx" not in (settings_folder / "settings.json").read_text()


def test_settings_that_cannot_be_saved_still_apply(open_reader, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("STETLINE_CONFIG_DIR", str(tmp_path / "a file" / "settings"))
    reader = open_reader()
    reader.compare("Pay 30.", "Pay 45.")
    reader.keys("Ctrl+=")
    assert reader.page.zoom == 1.1
    assert reader.status() == "Your settings could not be saved. They last until you quit."
    assert reader.window.close()


def contrast(*colours):
    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(colour).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, colours))
    return lighter / darker


def test_text_has_enough_contrast_in_light_and_dark():
    for c in (theme.LIGHT, theme.DARK):
        pairs = [
            *((c.muted, behind) for behind in (c.paper, c.panel, c.chip)),
            (c.deleted, c.deleted_tint),
            (c.inserted, c.inserted_tint),
            (c.moved, c.moved_tint),
            (c.formatted, c.formatted_tint),
            (c.on_accent, c.accent),
            (c.ours, c.ours_tint),
            (c.caution, c.caution_tint),
            (c.on_found, c.found_current),
            *((text, c.selection) for text in (c.text, c.deleted, c.inserted, c.moved)),
        ]
        assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def tab_stops(reader):
    stops = []
    while True:
        reader.keys("Tab")
        focus = QApplication.focusWidget()
        name = (focus.accessibleName() or focus.text()).replace("Find…", "Find")  # as in Qt 6.8
        if name in stops:
            return stops
        stops.append(name)


def test_tab_goes_round_the_start_page(reader):
    reader.button("Several versions").setFocus()
    assert tab_stops(reader) == [
        "Two folders",
        "Follow a deal",
        "Merge colleagues’ copies",
        "Jobs",
        "Choose the original file",
        "Paste the original text",
        "Swap the original and the revised",
        "Choose the revised file",
        "Paste the revised text",
        "Try the samples",
        "Try a signed scan",
        "Several versions",
    ]


def test_tab_goes_round_the_comparison(reader):
    reader.compare("Pay 30.", "Pay 45.")
    reader.keys("J", "N")
    assert tab_stops(reader) == [
        "Jobs",
        "Choose Documents",
        "Compare Several Versions",
        "Redline",
        "Changes only",
        "Ignore",
        "Previous Point",
        "Next Point",
        "Find",
        "Export",
        "Lists",
        "Show only",
        "Weightiest first",
        "Points",
        "Comparison",
        "Accept",
        "Reject",
        "Counter",
        "Discuss",
        "To them: a comment for the other side",
        "Ours: a private note",
    ]


def test_the_page_shows_that_tab_has_reached_it(reader):
    def edge():
        return reader.page.grab().toImage().pixelColor(0, 50).name()

    reader.compare("Pay 30.", "Pay 45.")
    assert edge() == theme.LIGHT.paper
    reader.keys("Ctrl+3", "Tab")
    assert edge() == theme.LIGHT.accent


def test_the_lists_give_way_to_the_inspector_rather_than_squeeze_the_page(reader):
    reader.compare("Pay 30. Then stop.", "Pay 45. Then stop.")
    lists = reader.view.review.panel
    reader.keys("Ctrl+]")
    assert lists.isVisible()
    reader.keys("Ctrl+2")
    assert not lists.isVisible()
    reader.keys("Ctrl+3")
    assert lists.isVisible()
    assert not reader.view.inspector.isVisible()


def test_dark_is_chosen_from_the_menu_and_remembered(open_reader, monkeypatch):
    applied = []
    monkeypatch.setattr(theme, "apply", lambda _, colours: applied.append(colours))
    open_reader().menu("View", "Appearance", "Dark")
    theme.choose("system")  # as at the next start
    open_reader().menu("View", "Appearance", "System")
    assert applied == [theme.DARK, theme.LIGHT] * 2


def test_tracked_changes_are_mentioned_without_alarm(reader):
    reader.compare([para("Pay ", inserted("30."))], "Pay 45.")
    notices = reader.view.notices
    assert reader.labels(notices) == [
        "old.docx is read as it would stand with its 1 tracked change accepted."
    ]
    assert notices.property("role") == "bar"
