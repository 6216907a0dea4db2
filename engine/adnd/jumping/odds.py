"""The odds of a pole vault."""

from msgspec import Struct
from msgspec.structs import replace

from engine.adnd.checks import rules as checks
from engine.adnd.jumping.rules import FOOT, Vault, upright_target
from engine.core.breakdown import Breakdown
from engine.core.dice import D20

_MOST_SIZES = 24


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


def odds_by_size(vault: Vault, jumping: Breakdown, modifier: int = 0) -> dict[float, VaultOdds]:
    """In whole feet until past the most that the pole clears, and at that and the vault's size."""
    most = vault.pole.clears(vault.hurdle)
    step = FOOT * (int(most) // (_MOST_SIZES * FOOT) + 1)
    sizes = sorted({*range(step, int(most) + step + 1, step), most, vault.size or most})
    return {size: vault_odds(replace(vault, size=size), jumping, modifier) for size in sizes}
