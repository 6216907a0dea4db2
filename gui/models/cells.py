"""Cells that several tables share."""

from engine.core.phrases import percent
from engine.party.health import Health, health
from engine.state.character import Character, Pool
from engine.state.journal import Entry, Event
from engine.state.settings import Settings
from gui.models.rows import Cell, Gauge
from gui.theme import Tone, tone_for_share

HEALTH_TONES = {
    Health.UNHURT: Tone.MUTED,
    Health.HURT: Tone.WARN,
    Health.BADLY_HURT: Tone.BAD,
    Health.OUT: Tone.BAD,
    Health.DEAD: Tone.BAD,
}
REMOVE = Cell("×", Tone.MUTED, tip="Remove. Ctrl+Z brings it back.")


def health_cell(character: Character, settings: Settings) -> Cell:
    state = health(character, settings)
    return Cell(state.value, HEALTH_TONES[state])


def chance_cell(chance: float, tip: str = "") -> Cell:
    return Cell(percent(chance), tone_for_share(chance), bold=True, tip=tip)


def pool_gauge(pool: Pool | None, unit: str = "") -> Gauge:
    if pool is None:
        return Gauge("–", 0)
    text = f"{pool.current} {unit}" if unit else f"{pool.current}/{pool.maximum}"
    return Gauge(text, pool.current / max(1, pool.maximum), brief=str(pool.current))


def member_cell(character: Character, settings: Settings) -> Cell:
    """Two lines: the name and state, over wound bars for the rule sets in use."""
    gauges: list[Gauge] = []
    named: list[tuple[str, Pool | None]] = []
    if settings.sting and any(character.statistics):
        gauges += [pool_gauge(pool) for pool in character.statistics]
        named += zip(settings.statistic_names, character.statistics, strict=True)
    if settings.adnd and character.hit_points:
        gauges.append(pool_gauge(character.hit_points, "hp"))
        named.append(("Hit points", character.hit_points))
    words = [f"{name} {pool.current} of {pool.maximum}" for name, pool in named if pool]
    state = health_cell(character, settings)
    return Cell(
        character.name,
        bold=True,
        aside=state.text,
        aside_tone=state.tone,
        gauges=tuple(gauges),
        tip="\n".join(words),
    )


def entry_tone(entry: Entry) -> Tone:
    if entry.overrides:
        return Tone.WARN
    if entry.kind is Event.WOUND:
        return Tone.BAD
    return Tone.ACCENT if entry.kind is Event.NOTE else Tone.PLAIN
