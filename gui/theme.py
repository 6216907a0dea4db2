"""Colours, text size and spacing."""

from enum import StrEnum
from functools import cache
from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

import resources

GAP = 8
MARGIN = 12
_SMALLEST_POINTS = 10


class Scheme(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


class Tone(StrEnum):
    """What a colour means. The values are fields of Colours."""

    PLAIN = "text"
    MUTED = "muted"
    ACCENT = "accent"
    GOOD = "good"
    WARN = "warn"
    BAD = "bad"


class Colours(Struct, frozen=True):
    name: str
    window: str
    card: str
    field: str
    line: str
    edge: str
    selection: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_hover: str
    on_accent: str
    good: str
    warn: str
    bad: str
    series: tuple[str, ...]


LIGHT = Colours(
    name="light",
    window="#f3f1ea",
    card="#fffefb",
    field="#ffffff",
    line="#e0dcd0",
    edge="#8a8c80",
    selection="#dfeadb",
    text="#22271e",
    muted="#5c6256",
    faint="#8a8c80",
    accent="#2c6540",
    accent_hover="#235233",
    on_accent="#ffffff",
    good="#2a6b3c",
    warn="#855600",
    bad="#ad3120",
    series=("#3d8055", "#b9791a", "#3c74a8", "#b04a36", "#7c5ca6", "#24868a", "#8c8a2a", "#b0558a"),
)
DARK = Colours(
    name="dark",
    window="#1a1d1a",
    card="#242824",
    field="#1d201d",
    line="#373c36",
    edge="#747a6e",
    selection="#324235",
    text="#e9e7dd",
    muted="#b0b4a6",
    faint="#747a6e",
    accent="#8fcb9c",
    accent_hover="#a6dab1",
    on_accent="#14200f",
    good="#8fcb9c",
    warn="#e6b85c",
    bad="#f59a88",
    series=("#72b886", "#dca84a", "#72a7d8", "#e28470", "#ac90d6", "#5cbcc0", "#bcbb5e", "#d88cb8"),
)

_colours = LIGHT
_scale = 1.0


def colours() -> Colours:
    return _colours


@cache
def paint(value: str) -> QColor:
    return QColor(value)


def colour(tone: Tone) -> QColor:
    return paint(getattr(_colours, tone))


def tone_for_share(share: float) -> Tone:
    """The colour of a chance, or of what is left of a statistic."""
    return Tone.GOOD if share >= 0.5 else Tone.WARN if share >= 0.25 else Tone.BAD


def letters(widget: QWidget, count: float) -> int:
    """A width that follows the text size."""
    return round(widget.fontMetrics().horizontalAdvance("0") * count)


def set_look(widget: QWidget, look: str) -> None:
    """Pick one of the looks of resources/style.qss."""
    if (widget.property("look") or "") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
            widget.update()


# Labels take their tone from a palette role, which follows a change of theme by itself.
TONE_ROLES = {
    Tone.PLAIN: QPalette.ColorRole.WindowText,
    Tone.MUTED: QPalette.ColorRole.PlaceholderText,
    Tone.ACCENT: QPalette.ColorRole.Link,
    Tone.GOOD: QPalette.ColorRole.Accent,
    Tone.WARN: QPalette.ColorRole.LinkVisited,
    Tone.BAD: QPalette.ColorRole.BrightText,
}


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.card), QColor(chosen.window))
    values = {
        role.Base: chosen.card,
        role.AlternateBase: chosen.window,
        role.Text: chosen.text,
        role.ButtonText: chosen.text,
        role.ToolTipBase: chosen.card,
        role.ToolTipText: chosen.text,
        role.Highlight: chosen.accent,
        role.HighlightedText: chosen.on_accent,
    } | {tone_role: getattr(chosen, tone) for tone, tone_role in TONE_ROLES.items()}
    for each, value in values.items():
        palette.setColor(each, QColor(value))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.faint))
    return palette


def apply(scheme: Scheme, text_percent: int) -> None:
    """Set the application's colours and font. Each main window then takes `style_sheet()`."""
    global _colours, _scale
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() is Qt.ColorScheme.Dark
    dark = scheme is Scheme.DARK or (scheme is Scheme.SYSTEM and system_is_dark)
    _colours, _scale = DARK if dark else LIGHT, text_percent / 100
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font.setPointSizeF(max(_SMALLEST_POINTS, font.pointSizeF()) * _scale)
    app.setFont(font)
    app.setPalette(_palette(_colours))
    # Widgets must have both before a style sheet is built on them.
    for change in (QEvent.Type.ApplicationFontChange, QEvent.Type.ApplicationPaletteChange):
        app.sendPostedEvents(None, change)


def style_sheet() -> str:
    """For a window. On the application, it would be matched anew at each nesting of a new page."""
    points = QApplication.font().pointSizeF()
    return Template(resources.path("style.qss").read_text(encoding="utf-8")).substitute(
        asdict(_colours),
        small=points * 0.9,
        normal=points,
        medium=points * 1.1,
        large=points * 1.7,
        huge=points * 2.4,
        drop=round(20 * _scale),
        scroller=round(40 * _scale),
        arrow=round(11 * _scale),
        box=round(13 * _scale),
        icons=resources.path("icons").as_posix(),
    )
