"""The window's colours, light and dark. Every text colour has a contrast of 4.5 or more."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from stetline_resources import resource


@dataclass(frozen=True, slots=True, kw_only=True)
class Colours:
    paper: str
    panel: str
    chip: str
    rule: str
    grid: str
    faint: str  # for marks, never for words
    muted: str
    text: str
    accent: str
    on_accent: str
    selection: str
    deleted: str
    deleted_tint: str
    inserted: str
    inserted_tint: str
    moved: str
    moved_tint: str
    formatted: str
    formatted_tint: str
    ours: str
    ours_tint: str
    found: str
    found_current: str
    on_found: str
    notice: str
    caution: str
    caution_tint: str


LIGHT = Colours(
    paper="#ffffff",
    panel="#f6f6f4",
    chip="#eeefee",
    rule="#e1e2e1",
    grid="#c6c9cc",
    faint="#a4aab3",
    muted="#5d6570",
    text="#1c2026",
    accent="#2456a6",
    on_accent="#ffffff",
    selection="#d3e1f7",
    deleted="#b3261e",
    deleted_tint="#fdf0ee",
    inserted="#1552c0",
    inserted_tint="#edf3fe",
    moved="#146c3a",
    moved_tint="#e9f6ed",
    formatted="#7a3fb0",
    formatted_tint="#f5effb",
    ours="#6b2fb3",
    ours_tint="#f3ebfd",
    found="#fff0a6",
    found_current="#ffc245",
    on_found="#1c2026",
    notice="#fdf8e7",
    caution="#854d00",
    caution_tint="#fdeac4",
)
DARK = Colours(
    paper="#1b1d21",
    panel="#232529",
    chip="#2f3238",
    rule="#35383f",
    grid="#4d525b",
    faint="#6b727d",
    muted="#a2a9b4",
    text="#e2e4e8",
    accent="#86b0f5",
    on_accent="#10151d",
    selection="#2c4266",
    deleted="#ff9c92",
    deleted_tint="#33211f",
    inserted="#93baff",
    inserted_tint="#1d293d",
    moved="#7fd6a0",
    moved_tint="#1b2e23",
    formatted="#cba6f2",
    formatted_tint="#2b2338",
    ours="#d6b4ff",
    ours_tint="#33264a",
    found="#544817",
    found_current="#f2bd4a",
    on_found="#1c2026",
    notice="#2e2a1d",
    caution="#f3c46e",
    caution_tint="#43351a",
)

APPEARANCES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}

_STYLE = Template("""
QLabel[role="muted"] { color: $muted; }
QLabel[role="title"] { font-size: 26px; font-weight: 600; }
QLabel[role="heading"] { font-size: 16px; font-weight: 600; }
QLabel[role="strong"] { font-weight: 600; }
QLabel[role="error"] { color: $deleted; background: $deleted_tint; border-radius: 6px;
    padding: 9px 12px; }
QLabel[role="caution"] { color: $text; background: $caution_tint; border-radius: 6px;
    padding: 9px 12px; }
QLabel[role="quotation"] { background: $paper; border: 1px solid $rule; border-radius: 6px;
    padding: 8px; }
QFrame[role="bar"] { background: $panel; border-bottom: 1px solid $rule; }
QFrame[role="notice"] { background: $notice; border-bottom: 1px solid $rule; }
QFrame[role="caution bar"] { background: $caution_tint; border-bottom: 1px solid $rule; }
QFrame[role="card"] { background: $paper; border: 1px solid $grid; border-radius: 8px; }
QFrame[role="card"]:hover, QFrame[role="card"]:focus { border-color: $accent; }
QFrame[role="ring"] { border: 2px solid $accent; }
QFrame[role="vote"] { border-top: 1px solid $rule; }
QFrame[role="zone"] { background: $paper; border: 1px dashed $faint; border-radius: 10px; }
QFrame[role="zone"][filled="true"] { border: 1px solid $grid; }
QFrame[role="zone"]:focus, QFrame[role="zone"][armed="true"] { border: 1px solid $accent; }
QFrame[role="zone"][armed="true"] { background: $inserted_tint; }
QPushButton { background: $paper; color: $text; border: 1px solid $grid; border-radius: 6px;
    padding: 5px 12px; outline: none; }
QPushButton[role="quiet"], QPushButton[role="link"] { background: transparent;
    border-color: transparent; padding: 5px 7px; }
QPushButton[role="link"] { color: $accent; }
QPushButton[role="left"] { border-top-right-radius: 0; border-bottom-right-radius: 0; }
QPushButton[role="right"] { border-top-left-radius: 0; border-bottom-left-radius: 0; }
QPushButton[role="caution"] { background: $caution_tint; border-color: $caution; }
QPushButton[opens="true"] { padding-right: 24px; }
QPushButton::menu-indicator { image: url("$arrow"); width: 12px; height: 12px; right: 7px;
    subcontrol-origin: padding; subcontrol-position: right center; }
QPushButton:hover { background: $chip; }
QPushButton:checked { background: $selection; border-color: $accent; }
QDialog QPushButton:default { border-color: $accent; }
QPushButton:focus { border: 2px solid $text; padding: 4px 11px; }
QPushButton[role="quiet"]:focus, QPushButton[role="link"]:focus { padding: 4px 6px; }
QPushButton[opens="true"]:focus { padding-right: 23px; }
QPushButton:disabled { color: $faint; }
QPushButton[role="primary"] { padding: 9px 36px; font-weight: 600; }
QPushButton[role="primary"]:enabled { background: $accent; color: $on_accent;
    border-color: $accent; }
QPushButton[role="primary"]:focus { border-color: $text; padding: 8px 35px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QCheckBox::indicator { width: 14px; height: 14px; background: $paper; border: 1px solid $faint;
    border-radius: 4px; }
QCheckBox { outline: none; }
QCheckBox::indicator:focus { border: 2px solid $text; width: 12px; height: 12px; }
QCheckBox::indicator:checked { background: #3566b8; border-color: #3566b8; image: url("$tick"); }
QCheckBox::indicator:checked:focus { border-color: $text; }
QLineEdit { background: $paper; border: 1px solid $grid; border-radius: 6px; padding: 4px 8px; }
QLineEdit:focus { border-color: $accent; }
QLineEdit[role="outgoing"] { background: $inserted_tint; border: 1px solid $inserted; }
QPlainTextEdit[role="outgoing"] { background: $inserted_tint; border: 1px solid $inserted;
    border-radius: 6px; }
QLineEdit[role="private"] { background: $notice; border: 1px dashed $caution; }
QLineEdit[role="outgoing"]:focus, QLineEdit[role="private"]:focus { border-width: 2px;
    padding: 3px 7px; }
QLabel[role="outgoing"] { color: $inserted; font-weight: 600; }
QLabel[role="private"] { color: $caution; font-weight: 600; }
QTabBar { outline: none; }
QTabBar[role="jobs"]::tab { background: transparent; color: $muted; border: 2px solid transparent;
    border-radius: 6px; padding: 2px 12px; margin: 4px 0 0 8px; }
QTabBar[role="jobs"]::tab:hover { background: $chip; }
QTabBar[role="jobs"]::tab:selected { background: $rule; color: $text; }
QTabBar[role="jobs"]::tab:selected:focus { border-color: $text; }
QTabBar[role="lists"]::tab { background: transparent; border: none; padding: 8px 4px;
    border-bottom: 2px solid $rule; color: $muted; }
QTabBar[role="lists"]::tab:selected { border-color: $accent; color: $text; }
QTabBar[role="lists"]::tab:selected:focus { background: $selection; }
QListWidget { background: transparent; border: none; outline: none; }
QListWidget[role="recent"]::item { padding: 5px 6px; border-radius: 5px; color: $text; }
QListWidget[role="recent"]::item:hover { background: $chip; }
QListWidget[role="recent"]::item:focus, QListWidget[role="recent"]::item:selected {
    background: $selection; }
QProgressBar { background: $rule; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
QSplitter::handle { background: $rule; }
QScrollBar:vertical { background: transparent; width: 12px; }
PageView QScrollBar:vertical { background: $paper; }
QScrollBar::handle:vertical { background: $grid; border-radius: 4px; margin: 2px;
    min-height: 36px; }
QScrollBar::handle:vertical:hover { background: $faint; }
QScrollBar::handle:vertical:disabled { background: transparent; }
QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical { height: 0; }
QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical { background: none; }
QMenu { background: $paper; border: 1px solid $grid; padding: 3px; }
QMenu::item:selected { background: $selection; color: $text; }
QStatusBar { color: $muted; border-top: 1px solid $rule; }
QStatusBar::item { border: none; }
QToolTip { background: $paper; color: $text; border: 1px solid $grid; padding: 4px; }
""")


def colours() -> Colours:
    return DARK if QGuiApplication.palette().base().color() == QColor(DARK.paper) else LIGHT


def start(application: QApplication) -> None:
    application.setStyle("Fusion")
    application.styleHints().colorSchemeChanged.connect(lambda: _match(application))
    _match(application)


def choose(appearance: str) -> None:
    """One of `APPEARANCES`."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if appearance != (application.property("appearance") or "system"):
        application.setProperty("appearance", appearance)
        application.styleHints().setColorScheme(APPEARANCES[appearance])  # for the title bar
        _match(application)


def _match(application: QApplication) -> None:
    """Not every platform takes a colour scheme from the program, so ours is asked first."""
    scheme = APPEARANCES[application.property("appearance") or "system"]
    if scheme == Qt.ColorScheme.Unknown:
        scheme = application.styleHints().colorScheme()
    apply(application, DARK if scheme == Qt.ColorScheme.Dark else LIGHT)


def apply(application: QApplication, chosen: Colours) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.panel), QColor(chosen.panel))
    for roles, colour in (
        ((role.Base, role.ToolTipBase), chosen.paper),
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), chosen.text),
        ((role.PlaceholderText,), chosen.muted),
        ((role.Highlight,), chosen.selection),
        ((role.Accent, role.Link), chosen.accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.faint))
    application.setPalette(palette)
    tick, arrow = (resource("icons", name).as_posix() for name in ("tick.svg", "next.svg"))
    application.setStyleSheet(_STYLE.substitute(asdict(chosen), tick=tick, arrow=arrow))
