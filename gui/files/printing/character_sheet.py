"""A character's sheet."""

from msgspec.structs import replace

from engine.adnd.sheet import classes
from engine.adnd.sheet.load import encumbrance, load_lb
from engine.core.breakdown import Breakdown
from engine.core.money import format_money
from engine.core.phrases import game_date
from engine.party.armour import armour_name
from engine.party.belongings import item_text, pounds_of, pounds_text
from engine.party.conditions import format_conditions
from engine.party.games import games_on_sheet
from engine.party.health import Health, health
from engine.state.campaign import Campaign
from engine.state.character import KIND_NAMES, Armour, Character
from engine.state.settings import RuleSets, Settings
from engine.sting.chase.speed import sheet_speed
from engine.sting.equipment import fight_dice, sheet_defence
from engine.sting.skill_tests.rules import player_dice
from gui.files.printing.adnd_sheet import adnd_parts
from gui.files.printing.figures import points
from gui.files.printing.markup import (
    Column,
    Row,
    Text,
    boxes,
    paragraphs,
    table,
    title,
    two_up,
)
from gui.files.printing.pages import Document


def footer(campaign: Campaign, subject: str) -> str:
    return "  ·  ".join(filter(None, (subject, campaign.name, game_date(campaign.minute))))


def calling(who: Character) -> str:
    """`Half-elf Thief 4, Burglar kit`."""
    trade = f"{who.race} {classes.describe_classes(who)}".strip()
    return ", ".join(filter(None, (trade, who.kit and f"{who.kit} kit")))


def protection(who: Character) -> str:
    worn = "No armour" if who.armour is Armour.NONE else armour_name(who.armour)
    return f"{worn}, shield" if who.shield else worn


def _figure(working: Breakdown | None, form: str = "{}") -> Text:
    if working is None:
        return Text("")
    return Text(form.format(working.total), working.arithmetic if working.terms[1:] else "")


def character_sheet(campaign: Campaign, who: Character) -> Document:
    settings = campaign.settings
    state, games = health(who, settings), games_on_sheet(who, settings)
    sting, adnd = RuleSets.STING in games, RuleSets.ADND in games
    parts = [
        title(
            who.name,
            *((calling(who), who.alignment) if adnd else ()),
            f"Played by {who.player}" if who.player else KIND_NAMES[who.kind],
            "" if state is Health.UNHURT else state,
            format_conditions(who.conditions),
        ),
        _belongings(protection(who), encumbrance(who).capitalize(), format_money(who.purse_cp)),
        *(_sting(who, settings, "Sting" if adnd else "") if sting else ()),
        *(adnd_parts(campaign, who, "AD&D" if sting else "") if adnd else ()),
        _items(who, adnd),
        paragraphs(who.gm_notes, "For the GM alone") if who.gm_notes else "",
        paragraphs(who.notes, "Notes"),
    ]
    return Document(footer(campaign, who.name), "".join(parts), ruled=True)


def _belongings(*texts: str) -> str:
    columns = [Column(name, 1) for name in ("Armour", "Encumbrance", "Purse")]
    return table(columns, [texts])


def _items(who: Character, adnd: bool) -> str:
    if not who.items:
        return ""
    rows: list[Row] = []
    for item in who.items:
        bonus = f"AC {item.armour_bonus:+}" * (adnd and bool(item.armour_bonus))
        remarks = ", ".join(filter(None, ("in use" * item.in_use, bonus, item.note)))
        weight = "" if item.weight_lb is None else pounds_text(pounds_of([item]))
        value = "" if item.value_cp is None else format_money(item.value_cp * item.count)
        rows.append((Text(item_text(item), remarks), weight, value))
    heading = f"Items (whole load {pounds_text(load_lb(who))})" if adnd else "Items"
    return two_up([Column(heading, 5), Column("Weight", 1.6), Column("Value", 2.4)], rows)


def _sting(who: Character, settings: Settings, heading: str) -> list[str]:
    defence = sheet_defence(who)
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
