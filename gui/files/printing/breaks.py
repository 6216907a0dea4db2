"""Where pages break: never under a heading, nor inside a short table."""

from PySide6.QtGui import QTextBlock, QTextDocument, QTextFormat, QTextFrame

from gui.files.printing.markup import HEADING_MARK, TEXT_PX

_BEFORE = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore
_ANYWHERE = QTextFormat.PageBreakFlag.PageBreak_Auto
# A table of up to this share of a page is moved whole.
_SHORT = 0.3
# What must fit under a heading, or of a long table, for it to start on a page.
_LEAST_ROOM = 5 * TEXT_PX


def _set_break(table: QTextFrame, policy: QTextFormat.PageBreakFlag) -> None:
    if (look := table.frameFormat()).pageBreakPolicy() != policy:
        look.setPageBreakPolicy(policy)
        table.setFrameFormat(look)
        # Left to itself, Qt moves the tables that follow but not every paragraph among them.
        text = table.document()
        text.markContentsDirty(0, text.characterCount())


def _is_heading(first: QTextBlock) -> bool:
    return any(HEADING_MARK in run.format.anchorNames() for run in first.textFormats())


def clear_breaks(text: QTextDocument) -> None:
    for table in text.rootFrame().childFrames():
        _set_break(table, _ANYWHERE)


def place_breaks(text: QTextDocument) -> None:
    """For the document's present page size."""
    layout, height = text.documentLayout(), text.pageSize().height()
    # The headings directly above the table in hand, which go wherever it goes.
    headings: list[QTextFrame] = []
    for table in text.rootFrame().childFrames():
        # A table without text still has one empty paragraph after it.
        if headings and table.firstPosition() - headings[-1].lastPosition() > 2:
            headings = []
        opener = headings[0] if headings else table
        start, first, last = (
            text.findBlock(at)
            for at in (opener.firstPosition(), table.firstPosition(), table.lastPosition())
        )
        top, own_top = (layout.blockBoundingRect(block).top() for block in (start, first))
        bottom, foot = layout.blockBoundingRect(last).bottom(), (top // height + 1) * height
        if is_heading := _is_heading(first):
            moves = bottom + _LEAST_ROOM > foot
        else:
            is_short = bottom - own_top < _SHORT * height
            moves = bottom > foot and (is_short or own_top + _LEAST_ROOM > foot)
        if moves:
            _set_break(opener, _BEFORE)
        headings = [*headings, table] if is_heading else []
