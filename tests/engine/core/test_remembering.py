from msgspec.structs import replace

from engine.adnd.sheet.figures import armour_class
from engine.party.health import Health, health
from engine.state.character import Pool
from engine.state.settings import RuleSets, Settings
from tests.engine.evening import BRANN


def test_remembered_figures_follow_a_changed_sheet_and_changed_settings():
    bare, both = replace(BRANN, shield=False), Settings(RuleSets.BOTH)
    assert armour_class(bare).total == armour_class(replace(bare, shield=True)).total + 1
    assert health(bare, both) is Health.UNHURT
    hurt = replace(bare, hit_points=Pool(1, 20))
    assert health(hurt, both) is Health.BADLY_HURT
    assert health(hurt, Settings(RuleSets.STING)) is Health.UNHURT
