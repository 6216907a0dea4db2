"""The window for a second monitor, in type that grows with it."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from engine.core.phrases import game_date
from engine.fight import public
from engine.fight.public import SeenFighter
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.journal import Entry
from gui import theme
from gui.models.cells import HEALTH_TONES, member_cell
from gui.models.rows import Cell, Column
from gui.session import Session
from gui.theme import MARGIN, Tone
from gui.widgets.containers import Card
from gui.widgets.dialog import room_for
from gui.widgets.labels import Line
from gui.widgets.table import Table
from gui.widgets.view import View

_FIRST_SIZE = QSize(1000, 640)
_ROLLS = 4
_STATE_TONES = {state.value: tone for state, tone in HEALTH_TONES.items()}
_PIXELS_A_POINT = 1.85
_LINES_OUTSIDE_THE_LISTS = 9


def _other_cell(other: SeenFighter) -> Cell:
    return Cell(other.name, aside=other.state, aside_tone=_STATE_TONES.get(other.state, Tone.MUTED))


class PlayersScreen(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setWindowTitle("Players' screen")
        self._styled_for: tuple[int, theme.Colours] | None = None
        self._round, self._date = Line(look="strong"), Line(tone=Tone.MUTED)
        self._date.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        member: Column[Character] = Column(
            "Party", lambda c: member_cell(c, session.campaign.settings)
        )
        self._party = Table("Party", [member], lines=2, rows=(1, 1), header=False)
        self._others = Table("Others", [Column("Others", _other_cell)], rows=(1, 1), header=False)
        self._rolls: Table[Entry] = Table(
            "Rolls",
            [Column("Rolls", lambda entry: entry.text)],
            row_id=None,
            empty="Public rolls appear here. Double-click for the full screen.",
            rows=(_ROLLS, _ROLLS),
            header=False,
        )
        self._others_card = Card("", self._others, fill=self._others)
        grid = QGridLayout(self)
        grid.setContentsMargins(MARGIN * 2, MARGIN, MARGIN * 2, MARGIN * 2)
        grid.setSpacing(MARGIN)
        grid.addWidget(self._round, 0, 0)
        grid.addWidget(self._date, 0, 1)
        self._party_card = Card("", self._party, fill=self._party)
        grid.addWidget(self._others_card, 1, 1)
        grid.addWidget(Card("", self._rolls, fill=self._rolls), 2, 0, 1, 2)
        grid.setRowStretch(1, 1)
        self._grid = grid
        for widget in (self._round, self._date, self._party, self._others):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
        for table in (self._party, self._others, self._rolls):
            table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            table.viewport().setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(_FIRST_SIZE.boundedTo(room_for(self).size()))

    def refresh(self, campaign: Campaign) -> None:
        others = public.others(campaign)
        self._round.show_text(f"Round {campaign.fight.round}" if others else campaign.name)
        self._date.show_text(game_date(campaign.minute))
        self._party.show_rows(public.party(campaign))
        self._others.show_rows(others)
        self._rolls.show_rows(public.rolls(campaign, _ROLLS))
        if self._grid.indexOf(self._party_card) < 0 or self._others_card.isHidden() == bool(others):
            self._grid.addWidget(self._party_card, 1, 0, 1, 1 if others else 2)
            self._others_card.setVisible(bool(others))
        self._fit_type()

    def _fit_type(self) -> None:
        """As large as lets both lists fit, within reason."""
        lines = max(9, len(self._party.source.rows) * 2.4, len(self._others.source.rows) * 1.4)
        by_height = self.height() / (lines + _LINES_OUTSIDE_THE_LISTS) / _PIXELS_A_POINT
        points = max(11, int(min(by_height, self.width() / 45)))
        if (points, theme.colours()) != self._styled_for:
            self._styled_for = (points, theme.colours())
            self.setStyleSheet(
                f"{theme.style_sheet()} * {{ font-size: {points}pt; }} "
                f'QLabel[look="strong"] {{ font-size: {points * 1.5}pt; }}'
            )

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and self._styled_for:
            self._fit_type()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_type()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        leaves = event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        if leaves or event.key() == Qt.Key.Key_F11:
            self._toggle_full_screen()
