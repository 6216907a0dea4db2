"""Commands of the thief table."""

from functools import partial
from typing import TYPE_CHECKING

from engine.errors import Invalid
from engine.state.campaign import new_campaign
from engine.state.settings import RuleSets
from gui.campaigns.keeper import Keeper
from gui.main_window import MainWindow

if TYPE_CHECKING:
    from gui.tabs.character.thief.page import ThiefPage


def install(window: MainWindow) -> None:
    add, session = partial(window.commands.add, needs=RuleSets.ADND), window.session
    window.commands.separate("Edit")
    new = add("Edit", "New thief", partial(new_thief, window), needs=None)
    add("Edit", "Level up the selected", partial(_level_up, window), "Ctrl+U")
    add("Edit", "Thief skills: roll one by its first letter", partial(_show_skills, window), "F8")

    def follow_rule_sets() -> None:
        new.setVisible(session.campaign.settings.adnd or not window.campaign_is_open)

    session.opened.connect(follow_rule_sets)
    session.changed.connect(follow_rule_sets)


def new_thief(window: MainWindow) -> None:
    """With no campaign open, the thief gets one of their own."""
    from gui.tabs.character.tab import CharacterTab
    from gui.tabs.character.thief import page

    if not window.campaign_is_open and (keeper := window.findChild(Keeper)):
        try:
            keeper.create(new_campaign("My thief"))
        except Invalid as error:
            window.session.refused.emit(str(error))
            return
    page.new_thief(window.session)
    _open_table(window)
    if isinstance(tab := window.tabs.open("Character"), CharacterTab):
        tab.roster.show_everyone()
        tab.roster.refresh_now()
        tab.header.name.setFocus()
        tab.header.name.selectAll()


def _open_table(window: MainWindow) -> "ThiefPage | None":
    from gui.tabs.character.tab import CharacterTab
    from gui.tabs.character.thief.page import ThiefPage

    tab = window.tabs.open("Character")
    page = tab.pages.open("Thief skills") if isinstance(tab, CharacterTab) else None
    if not isinstance(page, ThiefPage):
        return None
    page.show_table()
    return page


def _show_skills(window: MainWindow) -> None:
    """The selected thief's table, or else that of the party's first thief."""
    from engine.rules.thief import is_thief

    session = window.session
    candidates = (session.selected, *session.campaign.party, *session.campaign.characters)
    if thief := next((each for each in candidates if each and is_thief(each)), None):
        session.select(thief.id)
    _open_table(window)


def _level_up(window: MainWindow) -> None:
    from engine.rules.thief import is_thief
    from gui.tabs.character.thief.page import raise_level

    if (character := window.session.selected) is None:
        window.session.refused.emit("There is no character yet. Ctrl+N adds one.")
        return
    if is_thief(character) and (page := _open_table(window)):
        page.level_up()
    else:
        raise_level(window.session, character)
