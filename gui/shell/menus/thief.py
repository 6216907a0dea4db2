"""Commands of the thief table."""

from engine.core.errors import Invalid
from engine.state.campaign import new_campaign
from engine.state.settings import RuleSets
from gui.files.campaigns.manager import CampaignManager
from gui.shell.commands import EDIT, Section
from gui.shell.main_window import MainWindow, character_tab

THIEF = Section[MainWindow](EDIT, rule_set=RuleSets.ADND)


@THIEF.command("New thief", without_campaign=True)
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
    tab = window.tabs.open(character_tab)
    tab.show_thief_table()
    tab.ask_for_name()


@THIEF.command("Level up the selected", "Ctrl+U")
def _level_up(window: MainWindow) -> None:
    from engine.adnd.thief.rules import is_thief
    from gui.tabs.character.thief.page import raise_level

    if window.session.selected and is_thief(window.session.selected):
        window.tabs.open(character_tab).show_thief_table().level_up()
    else:
        window.with_selected(raise_level)


@THIEF.command("Thief skills: roll one by its first letter", "F8")
def _show_skills(window: MainWindow) -> None:
    """The selected thief's table, or else that of the party's first thief."""
    from engine.adnd.thief.rules import is_thief

    session = window.session
    candidates = (session.selected, *session.campaign.party, *session.campaign.characters)
    if thief := next((each for each in candidates if each and is_thief(each)), None):
        session.select(thief.id)
    window.tabs.open(character_tab).show_thief_table()
