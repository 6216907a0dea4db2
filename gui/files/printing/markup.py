"""The parts of a printed page, in the HTML that Qt knows. Every text given here stays text.

A px is 1/144 inch, whatever the screen.
"""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest

from msgspec import Struct

TEXT_PX = 18
STYLE = """
table { border-collapse: collapse; }
td { padding: 3px 8px; }
td.title { font-size: 48px; font-weight: bold; font-family: Georgia, serif; padding: 0; }
td.subtitle { font-size: 20px; padding: 0 0 8px 0; border-bottom: 4px solid black; }
td.heading { font-size: 23px; font-weight: bold; font-family: Georgia, serif; padding: 0 0 3px 0; }
td.head { font-size: 15px; font-weight: bold; background: #e8e8e8; }
td.cell { border-bottom: 1px solid #999; }
td.box { border: 1px solid black; padding: 4px; }
td.chapter {
    font-size: 30px; font-weight: bold; font-family: Georgia, serif;
    padding: 0 0 3px 0; border-bottom: 2px solid black;
}
td.aloud {
    font-size: 20px; font-style: italic; font-family: Georgia, serif;
    padding: 10px 16px; background: #eee; border-left: 6px solid #555;
}
.small { font-size: 15px; color: #333; }
.large { font-size: 27px; font-weight: bold; }
"""
_LONGEST_LARGE_TITLE = 40


class Text(Struct, frozen=True):
    """A cell or a box, with small print after it."""

    text: str
    small: str = ""
    bold: bool = False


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
    return 20 if heading else 10


def title(text: str, *details: str) -> str:
    subtitle = _cell("  ·  ".join(filter(None, details)))
    look = "title" if len(text) <= _LONGEST_LARGE_TITLE else "heading"
    rows = f"<tr><td class='{look}'>{_cell(text)}</td></tr>"
    return _table(f"{rows}<tr><td class='subtitle'>{subtitle}</td></tr>", 0)


def chapter(text: str) -> str:
    return _table(f"<tr><td class='chapter'>{_cell(text)}</td></tr>", 36)


def read_aloud(text: str) -> str:
    return _table(f"<tr><td class='aloud'>{_cell(text.strip())}</td></tr>", 12)


def boxes(figures: Sequence[tuple[str, Text | str]], heading: str = "") -> str:
    """Figures side by side, each under its caption. A blank one leaves room for a pencil."""
    cells = []
    shown = [(name, Text(each) if isinstance(each, str) else each) for name, each in figures]
    has_small = any(figure.small for _, figure in shown)
    for name, figure in shown:
        lines = [("small", name), ("large", figure.text), *[("small", figure.small)] * has_small]
        inside = "<br>".join(f"<span class='{look}'>{_cell(text)}</span>" for look, text in lines)
        cells.append(f"<td class='box' align='center' width='{100 / len(shown)}%'>{inside}</td>")
    head = _heading_row(heading, len(cells))
    return _table(f"<thead>{head}</thead><tr>{''.join(cells)}</tr>", _above(heading))


def table(columns: Sequence[Column], rows: Iterable[Row], heading: str = "") -> str:
    """The heading and the column titles repeat on every page that the rows reach."""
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
    body = "".join(line(row, "cell") for row in rows)
    return _table(f"<thead>{head}</thead>{body}", _above(heading))


def two_up(columns: Sequence[Column], rows: Sequence[Row], heading: str = "") -> str:
    """A list in two halves, side by side. An empty one gets lines to write on."""
    blank = [""] * len(columns)
    rows = rows or [blank] * 8
    half = (len(rows) + 1) // 2
    pairs = zip_longest(rows[:half], rows[half:], fillvalue=blank)
    gap = Column("", sum(column.share for column in columns) / 20, is_gap=True)
    return table([*columns, gap, *columns], ([*a, "", *b] for a, b in pairs), heading)


def facts(lines: Iterable[tuple[str, Text | str]], heading: str = "") -> str:
    rows = [(Text(name, bold=True), text) for name, text in lines if text]
    return table([Column("", 22), Column("", 78)], rows, heading) if rows else ""


def paragraphs(text: str, heading: str) -> str:
    lines = "".join(
        f"<p style='white-space:pre-wrap; margin:0'>{escape(line) or '&nbsp;'}</p>"
        for line in text.splitlines()
    )
    return _table(_heading_row(heading, 1), _above(heading)) + lines
