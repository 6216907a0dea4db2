"""The AD&D half of a printed sheet."""

from engine.adnd.checks.rules import needs_text
from engine.adnd.jumping import rules as jumping
from engine.adnd.scouting import rules as scouting
from engine.adnd.sheet import classes, experience, figures, movement, proficiencies, spells, weapons
from engine.adnd.sheet.abilities import score_text
from engine.adnd.sheet.attacks import UNARMED, Attack, attacks, backstab_multiplier
from engine.adnd.sheet.bestiary import hit_point_dice
from engine.adnd.sheet.class_edits import experience_text
from engine.adnd.skiing import rules as skiing
from engine.adnd.thief import points as thief_points
from engine.adnd.thief import rules as thief
from engine.core.lengths import format_length
from engine.state.adnd import Save, Size
from engine.state.campaign import Campaign
from engine.state.character import Abilities, Ability, Character, Kind, Proficiency
from gui.files.printing.figures import points
from gui.files.printing.markup import Column, Row, Text, boxes, facts, table, two_up

Fact = tuple[str, Text | str]
_BOX, _TICKED = "[\xa0\xa0]\xa0", "[×]\xa0"


def adnd_parts(campaign: Campaign, who: Character, heading: str) -> list[str]:
    person = who.kind is not Kind.CREATURE
    scores = [(each.capitalize(), score_text(who.abilities, each)) for each in Ability]
    skills = [_proficiency(campaign, who, each) for each in proficiencies.all_held(who)]
    skills += [(each.name, "", Text(f"{each.chance}%", bold=True)) for each in who.percent_skills]
    columns = [Column("Proficiency", 11), Column("Slots", 3, "right"), Column("Score", 3, "right")]
    return [
        boxes([*_fighting(who), *_creature(who)], heading),
        boxes(scores) if person or who.abilities != Abilities() else "",
        _saves(who),
        _weapons(who),
        two_up(columns, skills) if person or skills else "",
        facts([*(_fieldcraft(campaign, who) if person else ()), ("Specials", who.specials)]),
        facts(_spells(who), "Spells"),
        *(_thief(campaign, who) if thief.is_thief(who) else ()),
    ]


def _fighting(who: Character) -> list[Fact]:
    """A sheet with no figures is a form to fill in."""
    known, rate = figures.has_figures(who), movement.sheet_movement(who)
    return [
        ("Hit points", points(who.hit_points) or str(hit_point_dice(who) or "")),
        ("Armour class", str(figures.armour_class(who).total) * known),
        ("THAC0", str(figures.thac0(who).total) * known),
        ("Movement", str(rate.total) if rate else ""),
    ]


def _creature(who: Character) -> list[Fact]:
    if who.kind is not Kind.CREATURE and who.hit_dice is None:
        return []
    worth = figures.experience_value(who)
    return [
        ("Hit dice", who.hit_dice or ""),
        ("Size", who.size),
        ("Morale", "–" if who.morale is None else str(who.morale)),
        ("Experience", f"{worth.total:,}" if worth else ""),
    ]


def _saves(who: Character) -> str:
    known = figures.has_figures(who)
    needs = [Text(str(figures.saving_throw(who, save).total) * known, bold=True) for save in Save]
    columns = [Column(name, len(name) + 8, "center") for name in figures.SAVE_NAMES.values()]
    return table([Column("", 14), *columns], [["Saves", *needs]])


def _weapons(who: Character) -> str:
    def row(place: int, attack: Attack) -> Row:
        weapon = attack.weapon
        specialist = weapon is not None and weapons.is_specialist(who, weapon)
        marks = (
            "in hand" * (place == who.adnd_wielded and weapon is not None),
            "specialist" * specialist,
        )
        return (
            Text(attack.name, ", ".join(filter(None, marks))),
            Text(str(attack.adjusted_thac0.total), bold=True),
            attack.damage_text(),
            attack.damage_text(Size.LARGE) if weapon else "",
            str(attack.rate if weapon else len(attack.damage)),
            str(attack.speed.total),
            "/".join(map(str, weapon.ranges)) if weapon and weapon.ranges else "",
        )

    shares = {"Attack": 4, "THAC0": 1.2, "Damage": 3, "Large": 1.6, "Rate": 1, "Speed": 1.1}
    columns = [*(Column(*each) for each in shares.items()), Column("Range, yd", 2)]
    rows = [row(*each) for each in enumerate(attacks(who)) if each[1].weapon is not UNARMED]
    return table(columns, rows or [[""] * len(columns)])


def _spells(who: Character) -> list[Fact]:
    """A box to tick for every slot."""
    lines: list[Fact] = []
    for level, slots in spells.slots(who).items():
        held = [who.spells[place] for place in spells.held_at(who, level)]
        names = [(_TICKED if spell.cast else _BOX) + spell.name for spell in held]
        blanks = [_BOX + "_" * 12] * (slots.total - len(held))
        lines.append((str(level), "\xa0\xa0\xa0 ".join(names + blanks)))
    return lines


def _experience(who: Character) -> Text | str:
    if not any(held.experience for held in who.classes):
        return ""
    goals = (experience.next_level_at(held) for held in who.classes)
    ahead = " / ".join(f"{goal:,}" for goal in goals if goal)
    return Text(experience_text(who), ahead and f"next level at {ahead}")


def _measures(who: Character) -> str:
    reaction, times = classes.reaction_adjustment(who), backstab_multiplier(who)
    slots, used = classes.proficiency_slots(who), proficiencies.slots_used(who)
    parts = (
        who.height_in and f"Height {format_length(who.height_in)}",
        reaction and f"Reaction {reaction.total:+}",
        slots and f"{used} of {slots.total} proficiency slots used",
        times and f"Backstab ×{times}",
    )
    return "  ·  ".join(part for part in parts if part)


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
    return [
        ("Experience", _experience(who)),
        ("Figures", _measures(who)),
        ("Weapon proficiencies", weapons.proficiencies_text(who)),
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
