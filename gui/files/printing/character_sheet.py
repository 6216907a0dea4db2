"""A character's sheet."""

from msgspec.structs import replace

from engine.adnd.checks.rules import needs_text
from engine.adnd.crafting import ledger
from engine.adnd.jumping import rules as jumping
from engine.adnd.scouting import rules as scouting
from engine.adnd.sheet import classes, movement, proficiencies
from engine.adnd.skiing import rules as skiing
from engine.adnd.thief import points as thief_points
from engine.adnd.thief import rules as thief
from engine.core.breakdown import Breakdown
from engine.core.lengths import format_length
from engine.core.money import format_money
from engine.core.phrases import game_date
from engine.party.armour import armour_name
from engine.party.health import Health, health
from engine.state.campaign import Campaign
from engine.state.character import KIND_NAMES, Ability, Armour, Character, Pool, Proficiency
from engine.state.settings import Settings
from engine.sting.chase.speed import sheet_speed
from engine.sting.equipment import fight_dice, sheet_defence
from engine.sting.skill_tests.rules import player_dice
from gui.files.printing.markup import (
    Column,
    Row,
    Text,
    boxes,
    facts,
    paragraphs,
    table,
    title,
    two_up,
)
from gui.files.printing.pages import Document


def footer(campaign: Campaign, subject: str) -> str:
    return "  ·  ".join(filter(None, (subject, campaign.name, game_date(campaign.minute))))


def calling(who: Character) -> str:
    """`Thief 4, Burglar kit`."""
    trade = classes.describe_classes(who)
    return ", ".join(filter(None, (trade, who.kit and f"{who.kit} kit")))


def points(pool: Pool | None) -> str:
    return f"{pool.current} / {pool.maximum}" if pool else ""


def protection(who: Character) -> str:
    worn = "No armour" if who.armour is Armour.NONE else armour_name(who.armour)
    return f"{worn}, shield" if who.shield else worn


def _figure(working: Breakdown | None, form: str = "{}") -> Text:
    if working is None:
        return Text("")
    return Text(form.format(working.total), working.arithmetic if working.terms[1:] else "")


def character_sheet(campaign: Campaign, who: Character) -> Document:
    settings = campaign.settings
    state = health(who, settings)
    parts = [
        title(
            who.name,
            calling(who) if settings.adnd else "",
            f"Played by {who.player}" if who.player else KIND_NAMES[who.kind],
            "" if state is Health.UNHURT else state,
        ),
        _belongings(protection(who), who.encumbrance.capitalize(), format_money(who.purse_cp)),
        *(_sting(who, settings) if settings.sting else ()),
        *(_adnd(campaign, who) if settings.adnd else ()),
        *(_thief(campaign, who) if settings.adnd and thief.is_thief(who) else ()),
        paragraphs(who.gm_notes, "For the GM alone") if who.gm_notes else "",
        paragraphs(who.notes, "Notes"),
    ]
    return Document(footer(campaign, who.name), "".join(parts), ruled=True)


def _belongings(*texts: str) -> str:
    columns = [Column(name, 1) for name in ("Armour", "Encumbrance", "Purse")]
    return table(columns, [texts])


def _sting(who: Character, settings: Settings) -> list[str]:
    defence, heading = sheet_defence(who), "Sting" if settings.adnd else "Statistics"
    statistics = [
        (name, Text(points(pool), "now / maximum"))
        for name, pool in zip(settings.statistic_names, who.statistics, strict=True)
    ]
    speed = _figure(sheet_speed(who, settings), "{} ft")
    shown = str(defence) if defence.highest else "None"
    weapons: list[Row] = [
        (
            Text(weapon.name, "in hand" * (place == who.wielded)),
            Text(str(fight_dice(replace(who, wielded=place))), bold=True),
            weapon.damage,
        )
        for place, weapon in enumerate(who.weapons)
    ]
    skills: list[Row] = [
        (skill.name, Text(str(player_dice(skill.bonus)), bold=True), "") for skill in who.skills
    ]
    columns = [Column("Weapon or skill", 5), Column("Roll", 2), Column("Damage", 2)]
    return [
        boxes([*statistics, ("Speed", speed), ("Defence", Text(shown, "off each blow"))], heading),
        two_up(columns, weapons + skills),
    ]


def _adnd(campaign: Campaign, who: Character) -> list[str]:
    abilities = [(each.capitalize(), str(who.abilities.of(each) or "")) for each in Ability]
    slots, used = classes.proficiency_slots(who), proficiencies.slots_used(who)
    rate = movement.sheet_movement(who)
    figures: list[tuple[str, Text | str]] = [
        ("Hit points", points(who.hit_points)),
        ("Movement rate", str(rate.total) if rate else ""),
        ("Height", format_length(who.height_in) if who.height_in else ""),
        ("Reaction adjustment", _figure(classes.reaction_adjustment(who), "{:+}")),
        ("Proficiency slots used", f"{used} of {slots.total}" if slots else str(used or "")),
    ]
    columns = [Column("Proficiency", 11), Column("Slots", 3, "right"), Column("Score", 3, "right")]
    return [
        boxes(abilities, "AD&D" if campaign.settings.sting else "Abilities"),
        boxes(figures),
        two_up(columns, [_proficiency(campaign, who, each) for each in who.proficiencies]),
        facts(_fieldcraft(campaign, who)),
    ]


def _proficiency(campaign: Campaign, who: Character, held: Proficiency) -> Row:
    score = proficiencies.score(who, held, campaign.proficiencies)
    working = ""
    if score and held.score is None:
        working = f"{score.terms[0].label[:3]} {score.arithmetic}"
    slots = str(held.slots) if proficiencies.uses_slots(held) else "free"
    return Text(held.name, working), slots, Text(str(score.total) if score else "", bold=True)


def _fieldcraft(campaign: Campaign, who: Character) -> list[tuple[str, Text | str]]:
    ski, poles = skiing.target(who), jumping.legal_poles(who)
    vaults = poles and not jumping.missing_proficiencies(who)
    climbing = ("Has gear" * who.climbing_gear, "Deemed a mountaineer" * who.deemed_mountaineer)
    made = (f"{p.name} ({ledger.status(p).lower()})" for p in ledger.finished_by(campaign, who.id))
    return [
        ("Weapon proficiencies", ", ".join(each.name for each in who.weapon_proficiencies)),
        (
            "Scouting",
            Text(scouting.level(who).capitalize(), scouting.grounds(who))
            if scouting.may_scout(who)
            else "",
        ),
        (
            "Skiing",
            Text(needs_text(ski.total).capitalize(), skiing.progress(who, campaign.settings))
            if ski
            else "",
        ),
        ("Climbing", ". ".join(filter(None, climbing))),
        ("Vaulting pole", " to ".join(map(format_length, poles)) if poles and vaults else ""),
        ("Finished work", ", ".join(made)),
    ]


def _thief(campaign: Campaign, who: Character) -> list[str]:
    titles = ("Base", "Ability", "Kit", "Armour", "Points", "Total", "Chance")
    rows = thief.table(campaign, who)
    lines: list[Row] = [
        (
            Text(row.name, f"{row.lacks.capitalize()} is blank" if row.lacks else ""),
            str(row.base.value),
            *(f"{term.value:+}" if term.value else "–" for term in row.terms[1:]),
            str(row.total),
            Text(f"{row.chance}%", bold=True),
        )
        for row in rows
    ]
    columns = [Column("Skill", 3.4), *(Column(each, 1, "right") for each in titles)]
    history = "\n".join(f"{row.name}: {row.line.history}" for row in rows if row.line.history)
    flags = " ".join(flag.text for flag in thief_points.flags(who, campaign.settings))
    return [
        table(columns, lines, "Thief skills"),
        facts([("Points", Text(thief_points.describe_left(who), flags)), ("History", history)]),
    ]
