"""Sting's part of the sheet's header."""

from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.sting import equipment
from engine.sting.wounds import rules as wounds
from gui.session import Session
from gui.tabs.character.sheet import SheetPart
from gui.tabs.character.tiles import PoolTile, tile_row
from gui.theme import Tone
from gui.widgets.containers import stack
from gui.widgets.labels import Line


class StingLine(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._line = Line("", tone=Tone.MUTED)
        stack(self, self._line).setContentsMargins(6, 0, 0, 0)

    def show_character(self, campaign: Campaign, character: Character) -> None:
        player = f", played by {character.player}" if character.player else ""
        self._line.show_text(f"{equipment.wielded(character).name} in hand{player}")


class StingTiles(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tiles = [self._tile(statistic) for statistic in range(3)]
        stack(self, tile_row(*self._tiles))

    def _tile(self, statistic: int) -> PoolTile:
        return PoolTile(
            self.form,
            "",
            lambda character: character.statistics[statistic],
            lambda character, pool: wounds.with_statistic(character, statistic, pool),
        )

    def show_character(self, campaign: Campaign, character: Character) -> None:
        names = campaign.settings.statistic_names
        for tile, name, pool in zip(self._tiles, names, character.statistics, strict=True):
            tile.rename(name)
            tile.show_detail(f"{pool.lost} lost" if pool and pool.lost else "now / maximum")
