"""A page of Markdown in the theme's colours, with the words of a search marked."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from gui import theme
from gui.theme import GAP, MARGIN, Tone

_LINE_PERCENT = 112


class Reader(QTextBrowser):
    """Links are not followed here; they go out through `anchorClicked`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        # A bar that came and went would have each page laid out twice.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()
        bar.setEnabled(False)
        bar.rangeChanged.connect(lambda _, end: bar.setEnabled(end > 0))
        self._page: QTextDocument | None = None
        self._matches: list[QTextCursor] = []
        self._current = 0

    def show_markdown(self, markdown: str) -> None:
        self._matches = []
        self._mark()
        page = _styled(markdown, self.font())
        self.setDocument(page)
        page.setLayoutEnabled(True)
        # The browser does not own it.
        self._page = page

    def mark_words(self, words: Sequence[str]) -> None:
        self._matches, self._current = [], 0
        for word in words:
            match = QTextCursor(self.document())
            while not (match := self.document().find(word, match)).isNull():
                self._matches.append(match)
        self._matches.sort(key=QTextCursor.position)
        self.verticalScrollBar().setValue(0)
        self._mark()

    def next_match(self) -> bool:
        """False once there is no further one."""
        if self._current + 1 >= len(self._matches):
            return False
        self._current += 1
        self._mark()
        return True

    def _mark(self) -> None:
        marks, colours = [], theme.colours()
        for index, match in enumerate(self._matches):
            look = QTextCharFormat()
            look.setBackground(theme.colour(Tone.WARN if index == self._current else Tone.ACCENT))
            look.setForeground(theme.paint(colours.on_accent))
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = match, look
            marks.append(mark)
        self.setExtraSelections(marks)
        if self._matches:
            place = QTextCursor(self._matches[self._current])
            place.clearSelection()
            self.setTextCursor(place)


def _styled(markdown: str, font: QFont) -> QTextDocument:
    page = QTextDocument()
    page.setUndoRedoEnabled(False)
    page.setLayoutEnabled(False)
    page.setDefaultFont(font)
    page.setIndentWidth(2 * MARGIN)
    page.setMarkdown(markdown)
    page.setDocumentMargin(MARGIN)
    _space_paragraphs(page)
    for frame in page.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule_lines(frame)
    return page


def _space_paragraphs(page: QTextDocument) -> None:
    block = page.begin()
    while block.isValid():
        cursor, spacing = QTextCursor(block), block.blockFormat()
        if not cursor.currentTable():
            spacing.setTopMargin(2 * GAP if spacing.headingLevel() > 1 else 0)
            spacing.setBottomMargin(GAP / 2 if block.textList() else GAP)
            spacing.setLineHeight(
                _LINE_PERCENT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value
            )
            cursor.setBlockFormat(spacing)
        block = block.next()


def _rule_lines(table: QTextTable) -> None:
    look = table.format()
    look.setBorderCollapse(True)
    look.setBorder(1)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(theme.paint(theme.colours().line))
    look.setCellSpacing(0)
    look.setCellPadding(GAP * 0.6)
    look.setTopMargin(GAP / 2)
    look.setBottomMargin(MARGIN)
    table.setFormat(look)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        heading = cell.format()
        heading.setBackground(theme.paint(theme.colours().window))
        cell.setFormat(heading)
