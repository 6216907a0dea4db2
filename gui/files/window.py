"""What opening, saving, importing and printing need of the main window."""

from PySide6.QtWidgets import QMainWindow

from gui.preferences import Preferences
from gui.session import Session
from gui.widgets.containers import Stack
from gui.widgets.labels import Line


class CampaignWindow(QMainWindow):
    """Widgets added to `banners` show above the tabs. `save_state` is in the status bar."""

    preferences: Preferences
    session: Session
    banners: Stack
    save_state: Line

    @property
    def campaign_is_open(self) -> bool:
        raise NotImplementedError

    def show_characters(self) -> None:
        raise NotImplementedError

    def show_fight(self) -> None:
        raise NotImplementedError

    @property
    def fight_is_in_view(self) -> bool:
        raise NotImplementedError

    def encounter_in_view(self) -> str | None:
        """Its id. It is empty on an Encounters page without any, and None on any other page."""
        raise NotImplementedError
