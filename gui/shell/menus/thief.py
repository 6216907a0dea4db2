"""Commands of the thief table."""

from functools import partial
from typing import TYPE_CHECKING

from engine.core.errors import Invalid
from engine.state.campaign import new_campaign
from engine.state.character import Character
from engine.state.settings import RuleSets
from gui.files.campaigns.manager import CampaignManager
from gui.session import Session
from gui.shell.main_window import MainWindow
from gui.shell.menus.reaching import character_tab, on_selected

if TYPE_CHECKING:
    from gui.tabs.character.thief.page import ThiefPage


def install(window: MainWindow) -> None:
    add, session = partial(window.commands.add, needs=RuleSets.ADND), window.session
    new = add("Edit", "New thief", partial(new_thief, window), needs=None)
    window.commands.separate("Edit")
    level_up = partial(_level_up, window)
    add("Edit", "Level up the selected", partial(on_selected, session, level_up), "Ctrl+U")
    add("Edit", "Thief skills: roll one by its first letter", partial(_show_skills, window), "F8")

    def follow_rule_sets() -> None:
        new.setVisible(session.campaign.settings.adnd or not window.campaign_is_open)

    session.opened.connect(follow_rule_sets)
    session.changed.connect(follow_rule_sets)


def new_thief(window: MainWindow) -> None:
    """With no campaign open, the thief gets one of their own."""
    from gui.tabs.character.thief import page

    if not window.campaign_is_open and (manager := window.findChild(CampaignManager)):
        try:
            manager.create(new_campaign("My thief"))
        except Invalid as error:
            window.session.refused.emit(str(error))
            return
    page.new_thief(window.session)
    _open_table(window)
    character_tab(window).ask_for_name()


def _open_table(window: MainWindow) -> "ThiefPage | None":
    from gui.tabs.character.thief.page import ThiefPage

    page = character_tab(window).pages.open("Thief skills")
    if not isinstance(page, ThiefPage):
        return None
    page.show_table()
    return page


def _show_skills(window: MainWindow) -> None:
    """The selected thief's table, or else that of the party's first thief."""
    from engine.adnd.thief.rules import is_thief

    session = window.session
    candidates = (session.selected, *session.campaign.party, *session.campaign.characters)
    if thief := next((each for each in candidates if each and is_thief(each)), None):
        session.select(thief.id)
    _open_table(window)


def _level_up(window: MainWindow, session: Session, character: Character) -> None:
    from engine.adnd.thief.rules import is_thief
    from gui.tabs.character.thief.page import raise_level

    if is_thief(character) and (page := _open_table(window)):
        page.level_up()
    else:
        raise_level(session, character)
