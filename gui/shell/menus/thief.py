"""Commands for thieves, levels and spells."""

from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.state.campaign import new_campaign
from engine.state.settings import RuleSets, Settings
from gui.files.campaigns.manager import CampaignManager
from gui.models.keys import Hotkey
from gui.shell.commands import EDIT, Section
from gui.shell.main_window import MainWindow, character_tab

THIEF = Section[MainWindow](EDIT, rule_set=RuleSets.ADND)


@THIEF.command("New thief", without_campaign=True)
def new_thief(window: MainWindow) -> None:
    """With no campaign open, the thief gets one of their own."""
    from gui.tabs.character.thief import page

    if not window.campaign_is_open and (manager := window.findChild(CampaignManager)):
        try:
            manager.create(replace(new_campaign("My thief"), settings=Settings(RuleSets.ADND)))
        except Invalid as error:
            window.session.refused.emit(str(error))
            return
    page.new_thief(window.session)
    tab = window.tabs.open(character_tab)
    tab.show_thief_table()
    tab.ask_for_name()


@THIEF.command("Level up the selected", Hotkey.LEVEL_UP)
def _level_up(window: MainWindow) -> None:
    window.with_selected(lambda *_: window.tabs.open(character_tab).level_up())


@THIEF.command("Award experience", words=("xp",))
def _award(window: MainWindow) -> None:
    from engine.adnd.sheet.experience import award_experience

    window.session.play("Award experience", award_experience)


@THIEF.command("Regain the party's spells", words=("memorise", "night's rest"))
def _regain_spells(window: MainWindow) -> None:
    from engine.adnd.sheet.spells import regain_spells

    window.session.play("Regain spells", regain_spells)


@THIEF.command("Thief skills: roll one by its first letter", "F8", "Ctrl+Shift+K")
def _show_skills(window: MainWindow) -> None:
    """The selected thief's table, or else that of the party's first thief."""
    from engine.adnd.thief.rules import is_thief

    session = window.session
    candidates = (session.selected, *session.campaign.party, *session.campaign.characters)
    if thief := next((each for each in candidates if each and is_thief(each)), None):
        session.select(thief.id)
    window.tabs.open(character_tab).show_thief_table()
