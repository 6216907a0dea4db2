"""The parts of a printed page, in the HTML that Qt knows. Every text given here stays text.

A px is 1/144 inch, whatever the screen.
"""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest

from msgspec import Struct
from PySide6.QtCore import QSize

from engine.state.adventure import Picture
from gui.models.images import fitted_size

TEXT_PX = 18
# The name of an anchor in every heading that is a table by itself.
HEADING_MARK = "heading"
STYLE = """
table { border-collapse: collapse; }
td { padding: 3px 8px; }
td.title { font-size: 48px; font-weight: bold; font-family: Georgia, serif; padding: 0; }
td.subtitle { font-size: 20px; padding: 0 0 8px 0; border-bottom: 4px solid black; }
td.heading { font-size: 23px; font-weight: bold; font-family: Georgia, serif; padding: 0 0 3px 0; }
td.head { font-size: 15px; font-weight: bold; background: #e4e4e4; border-top: 2px solid black; }
td.bare { padding: 0; }
td.frame { padding: 0; border: 2px solid black; }
td.cell { border-bottom: 1px solid #999; }
td.box { border: 2px solid black; padding: 4px; }
td.chapter {
    font-size: 30px; font-weight: bold; font-family: Georgia, serif;
    padding: 0 0 3px 0; border-bottom: 2px solid black;
}
td.aloud {
    font-size: 20px; font-style: italic; font-family: Georgia, serif;
    padding: 10px 16px; background: #eee; border-left: 6px solid #555;
}
.small { font-size: 15px; color: #333; }
.large { font-size: 28px; font-weight: bold; }
.marks { font-size: 19px; }
"""
_LONGEST_LARGE_TITLE = 36
_PORTRAIT_PX = 120


class Text(Struct, frozen=True):
    """A cell or a box, with small print after it. In a box, `marks` are to cross off."""

    text: str
    small: str = ""
    bold: bool = False
    marks: str = ""


class Column(Struct, frozen=True):
    """`share` is its part of the width."""

    title: str
    share: float
    align: str = "left"
    is_gap: bool = False


Row = Sequence[Text | str]


def _cell(cell: Text | str) -> str:
    if isinstance(cell, str):
        return escape(cell).replace("\n", "<br>") or "&nbsp;"
    main = f"<b>{escape(cell.text)}</b>" if cell.bold else escape(cell.text)
    return f"{main} <span class='small'>{escape(cell.small)}</span>"


def _table(rows: str, above: int) -> str:
    return f"<table width='100%' cellspacing='0' style='margin-top:{above}px'>{rows}</table>"


def _heading_row(text: str, span: int) -> str:
    return f"<tr><td class='heading' colspan='{span}'>{escape(text)}</td></tr>" if text else ""


def _above(heading: str) -> int:
    return 18 if heading else 12


def title(text: str, *details: str) -> str:
    subtitle = _cell("  ·  ".join(filter(None, details)))
    look = "title" if len(text) <= _LONGEST_LARGE_TITLE else "heading"
    rows = f"<tr><td class='{look}'>{_cell(text)}</td></tr>"
    return _table(f"{rows}<tr><td class='subtitle'>{subtitle}</td></tr>", 0)


def image(picture: Picture | None, room: QSize) -> str:
    if picture is None or (size := fitted_size(picture, room)).isEmpty():
        return ""
    source = f"data:image/jpeg;base64,{b64encode(picture.jpeg).decode()}"
    return f"<img src='{source}' width='{size.width()}' height='{size.height()}'>"


def with_portrait(content: str, portrait: Picture | None) -> str:
    """Without a picture, its frame is left for a drawing."""
    side = _PORTRAIT_PX
    inside = image(portrait, QSize(side, side)) or f"<p style='line-height:{side}px'>&nbsp;</p>"
    return _table(
        f"<tr><td class='frame' width='{side}'>{inside}</td><td class='bare' width='24'></td>"
        f"<td class='bare' valign='bottom'>{content}</td></tr>",
        0,
    )


def beside(*parts: tuple[str, float]) -> str:
    """Tables side by side, each with its percentage of the width."""
    shown = [(part, share) for part, share in parts if part]
    if len(shown) < 2:
        return "".join(part for part, _ in shown)
    gap = "<td class='bare' width='2%'></td>"
    cells = (f"<td class='bare' width='{share - 1}%'>{part}</td>" for part, share in shown)
    return _table(f"<tr>{gap.join(cells)}</tr>", 0)


def _lone_heading(text: str, look: str, above: int) -> str:
    marked = f"<a name='{HEADING_MARK}'></a>{_cell(text)}"
    return _table(f"<tr><td class='{look}'>{marked}</td></tr>", above)


def chapter(text: str) -> str:
    return _lone_heading(text, "chapter", 36)


def read_aloud(text: str) -> str:
    return _table(f"<tr><td class='aloud'>{_cell(text.strip())}</td></tr>", 12)


def boxes(
    figures: Sequence[tuple[str, Text | str]], heading: str = "", *, shares: Sequence[float] = ()
) -> str:
    """Figures side by side, each under its caption. A blank one leaves room for a pencil."""
    cells = []
    shown = [(name, Text(each) if isinstance(each, str) else each) for name, each in figures]
    has_small = any(figure.small or figure.marks for _, figure in shown)
    shares = shares or [1] * len(shown)
    for (name, figure), share in zip(shown, shares, strict=True):
        width = 100 * share / sum(shares)
        last = ("marks", figure.marks) if figure.marks else ("small", figure.small)
        lines = [("small", name), ("large", figure.text), *[last] * has_small]
        inside = "<br>".join(f"<span class='{look}'>{_cell(text)}</span>" for look, text in lines)
        cells.append(f"<td class='box' align='center' width='{width:.2f}%'>{inside}</td>")
    head = _heading_row(heading, len(cells))
    return _table(f"<thead>{head}</thead><tr>{''.join(cells)}</tr>", _above(heading))


def table(
    columns: Sequence[Column], rows: Iterable[Row], heading: str = "", *, spare: int = 0
) -> str:
    """The heading and the column titles repeat on every page that the rows reach.

    `spare` blank rows follow, to write on.
    """
    whole = sum(column.share for column in columns)

    def line(cells: Row, look: str) -> str:
        made = (
            f"<td class='{'' if column.is_gap else look}' align='{column.align}' "
            f"width='{100 * column.share / whole:.2f}%'>{_cell(cell)}</td>"
            for column, cell in zip(columns, cells, strict=True)
        )
        return f"<tr>{''.join(made)}</tr>"

    head = _heading_row(heading, len(columns))
    if any(column.title for column in columns):
        head += line([column.title for column in columns], "head")
    body = "".join(line(row, "cell") for row in (*rows, *[[""] * len(columns)] * spare))
    return _table(f"<thead>{head}</thead>{body}", _above(heading))


def two_up(
    columns: Sequence[Column], rows: Sequence[Row], heading: str = "", *, spare: int = 0
) -> str:
    """A list in two halves, side by side."""
    blank = [""] * len(columns)
    half = (len(rows) + 1) // 2
    pairs = zip_longest(rows[:half], rows[half:], fillvalue=blank)
    gap = Column("", sum(column.share for column in columns) / 20, is_gap=True)
    return table([*columns, gap, *columns], ([*a, "", *b] for a, b in pairs), heading, spare=spare)


def facts(lines: Iterable[tuple[str, Text | str]], heading: str = "") -> str:
    rows = [(Text(name, bold=True), text) for name, text in lines if text]
    return table([Column("", 22), Column("", 78)], rows, heading) if rows else ""


def paragraphs(text: str, heading: str) -> str:
    lines = "".join(
        f"<p style='white-space:pre-wrap; margin:0'>{escape(line) or '&nbsp;'}</p>"
        for line in text.splitlines()
    )
    return _lone_heading(heading, "heading", _above(heading)) + lines
