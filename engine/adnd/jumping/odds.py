"""The odds of a pole vault."""

from msgspec import Struct

from engine.adnd.checks import rules as checks
from engine.adnd.jumping.rules import Vault, upright_target
from engine.core.breakdown import Breakdown
from engine.core.dice import D20


class VaultOdds(Struct, frozen=True):
    clears: float = 0
    upright: float = 0


def vault_odds(vault: Vault, jumping: Breakdown, modifier: int = 0) -> VaultOdds:
    if vault.size > vault.pole.clears(vault.hurdle):
        return VaultOdds()
    clears = checks.chance(D20, jumping.total + modifier) if vault.needs_check else 1
    if not vault.may_land_upright:
        return VaultOdds(clears)
    return VaultOdds(clears, clears * checks.chance(D20, upright_target(jumping).total + modifier))
