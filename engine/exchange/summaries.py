"""A record in labelled words, to preview an import and to show what it would change."""

from msgspec import Struct
from msgspec.structs import asdict

from engine.adnd.sheet.abilities import score_text
from engine.adnd.sheet.attacks import Attack, attacks
from engine.adnd.sheet.class_edits import experience_text
from engine.adnd.sheet.classes import level_text
from engine.adnd.sheet.figures import SAVE_NAMES
from engine.adnd.thief import rules as thief
from engine.belongings.item_text import format_item
from engine.core.money import format_money
from engine.core.phrases import counted
from engine.exchange.character_fields import cell_text, character_fields
from engine.exchange.character_file import BLANK
from engine.exchange.incoming import Item
from engine.state.campaign import Campaign
from engine.state.character import Ability, Character
from engine.state.crafting import Price

_MOST_BRIEF = 8
_SHORT = {ability.title(): ability[:3].title() for ability in Ability}


class Change(Struct, frozen=True):
    title: str
    before: str
    after: str


class Summariser:
    """Only what the campaign's rule sets use, and nothing that is blank or at its default."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._settings = campaign, campaign.settings
        self._fields = [
            (field, cell_text(field, BLANK))
            for field in character_fields(campaign)
            if field.write and campaign.settings.uses(field.needs)
        ]

    def of(self, item: Item) -> dict[str, str]:
        if isinstance(item, Character):
            facts = self._columns(item) | self._sting(item) | self._adnd(item)
            facts["Items"] = "; ".join(map(format_item, item.items))
        elif isinstance(item, Price):
            facts = {"Name": item.name, "Price": format_money(item.price_cp)}
        else:
            modifier = "" if item.modifier is None else f"{item.modifier:+}"
            check = f"{(item.ability or '').title()} {modifier}".strip()
            facts = {"Name": item.name, "Slots": str(item.slots), "Check": check}
        facts.pop("Notes", None)
        return {title: text for title, text in (facts | {"Notes": item.notes}).items() if text}

    def brief(self, item: Item) -> str:
        facts = self.of(item)
        if not isinstance(item, Character):
            slots = "" if isinstance(item, Price) else counted(item.slots, "slot")
            return ", ".join(filter(None, (facts.get("Price"), slots, facts.get("Check"))))
        telling = [title for title in facts if title not in ("Name", "Kind", "Notes", "In hand")]
        return ", ".join(
            f"{_SHORT.get(each, each)} {facts[each]}" for each in telling[:_MOST_BRIEF]
        )

    def _columns(self, character: Character) -> dict[str, str]:
        facts: dict[str, str] = {}
        for field, blank in self._fields:
            text = field.show(character) if field.show else cell_text(field, character)
            if field.key.endswith("_now"):
                title = field.title.removesuffix(" now")
                if text and text != facts[title]:
                    facts[title] = f"{text} of {facts[title]}"
            elif text != blank or field.key in ("name", "kind"):
                facts[field.title] = text
        return facts

    def _sting(self, character: Character) -> dict[str, str]:
        answers = {None: "", True: "yes", False: "no"}
        facts = {"Types dice": answers[character.types_dice]}
        if self._settings.sting:
            facts["Chooses wounds"] = answers[character.chooses_wounds]
            if character.heals_first is not None:
                facts["Heals first"] = self._settings.statistic_names[character.heals_first]
        return facts

    def _adnd(self, character: Character) -> dict[str, str]:
        if not self._settings.adnd:
            return {}
        facts = _fighting_figures(character) | {
            "Counts as a mountaineer": "yes" * character.deemed_mountaineer,
            "Scouts from history": "yes" * character.scouts_from_history,
        }
        if character.scouting_penalty != BLANK.scouting_penalty:
            facts["Scouting penalty"] = str(character.scouting_penalty)
        if character.skiing != BLANK.skiing:
            facts["Skiing"] = ", ".join(f"{k} {v}" for k, v in asdict(character.skiing).items())
        for row in thief.table(self._campaign, character) if thief.is_thief(character) else ():
            points = f", {counted(row.points.value, 'point')}" if row.points.value else ""
            history = f". {row.line.history}" if row.line.history else ""
            facts[row.name] = f"{row.total}%{points}{', justified' * row.line.justified}{history}"
        return facts


def _fighting_figures(character: Character) -> dict[str, str]:
    def number(value: int | None) -> str:
        return "" if value is None else str(value)

    def described(attack: Attack) -> str:
        return f"{attack.name}: THAC0 {attack.adjusted_thac0.total}, {attack.damage_text()}"

    armed = character.adnd_weapons or character.routines
    facts = {
        "Race": character.race,
        "Alignment": character.alignment,
        "Experience": experience_text(character),
        "Armour class": number(character.armour_class),
        "THAC0": number(character.thac0),
        "Hit dice": character.hit_dice or "",
        "Attacks": "\n".join(map(described, attacks(character) if armed else ())),
        "Size": character.size * (character.size is not BLANK.size),
        "Morale": number(character.morale),
        "Experience value": number(character.experience_value),
        "Specials": character.specials,
        "Spells": ", ".join(spell.name for spell in character.spells),
        "Percentage skills": ", ".join(f"{s.name} {s.chance}%" for s in character.percent_skills),
    }
    if character.classes[1:]:
        facts["Level"] = level_text(character)
    if character.abilities.exceptional:
        facts["Strength"] = score_text(character.abilities, Ability.STRENGTH)
    return facts | {name: number(character.saves.of(save)) for save, name in SAVE_NAMES.items()}


def changes(before: dict[str, str], after: dict[str, str]) -> list[Change]:
    """Of text with several lines, only the lines that differ."""
    found = []
    for title in after | before:
        old, new = before.get(title, ""), after.get(title, "")
        if old != new:
            shared = set(old.splitlines()) & set(new.splitlines())
            was, now = (
                " · ".join(line for line in text.splitlines() if line and line not in shared)
                for text in (old, new)
            )
            found.append(Change(title, was, now))
    return found
