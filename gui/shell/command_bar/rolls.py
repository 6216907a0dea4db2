"""`wren open locks`, `party perception -2`, `wren lockpicking cellar door`, or just the skill."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from engine.action import Action
from engine.adnd.checks.rules import needs_text
from engine.adnd.party_checks import rules as targets
from engine.adnd.party_checks.actions import party_check
from engine.adnd.party_checks.rules import Subject
from engine.core.phrases import listed
from engine.party.health import can_act
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.sting.skill_tests.rules import dice_text, skill_named, skills
from gui.models.keys import Hotkey
from gui.session import Session
from gui.shell.command_bar.context import Context
from gui.shell.command_bar.matching import Fit, is_certain
from gui.shell.command_bar.offers import Offer, Preview, rehearse
from gui.shell.command_bar.people import is_party
from gui.shell.command_bar.trials import Trial, matching, unlearnt, untrained

_MOST_PEOPLE = 8
_MODIFIER = re.compile(r"(.*?) ?([-+−]) ?(\d{1,3})%?")


def _with_modifier(text: str) -> tuple[str, int]:
    match = _MODIFIER.fullmatch(text)
    if not match:
        return text, 0
    return match[1], int(match[3]) * (1 if match[2] == "+" else -1)


def _shift(modifier: int) -> str:
    return f" {modifier:+}" if modifier else ""


def _offer(context: Context, who: Character, trial: Trial, modifier: int, fit: Fit) -> Offer:
    campaign, session = context.campaign, context.session
    action = partial(trial.action, character_id=who.id, modifier=modifier)
    title, then = f"{who.name}: {trial.name}{_shift(modifier)}", None
    if trial.skill is not None:
        title += f" against {trial.against or dice_text(campaign.quick_test.dice)}"
        then = partial(_point_out_tie, session, trial.task_id)
    return Offer(
        title,
        " ".join(filter(None, (who.name, trial.name, trial.against))) + _shift(modifier),
        partial(session.play, f"{trial.name} for {who.name}", action, then=then),
        lambda: rehearse(campaign, action, modifier, trial.working(campaign, who)),
        None,
        fit,
    )


def _point_out_tie(session: Session, task_id: str) -> None:
    if tie := session.campaign.task(task_id).tie:
        session.described.emit(
            f"{session.campaign.character(tie.character).name} tied. {Hotkey.RETRY} retries."
        )


def named(context: Context, text: str) -> Iterator[Offer]:
    """A name and then a skill. After a name and a space, all that the character can roll."""
    campaign, is_open = context.campaign, text.endswith(" ")
    text, modifier = _with_modifier(text.strip())
    words = text.split()
    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words) + is_open)]
    found = context.people.matches(splits)
    able = [(each, matching(campaign, each.character, each.rest)) for each in found[:_MOST_PEOPLE]]
    # Only those who have such a skill compete for the name.
    rivals = [each for each, trials in able if trials] + found[_MOST_PEOPLE:]
    certain = is_certain([each.fit for each in rivals])
    for match, trials in able:
        for trial, fit in trials:
            worst = max(fit, match.fit, Fit.EXACT if match.rest else Fit.START)
            offer = _offer(context, match.character, trial, modifier, worst)
            yield replace(offer, sure=certain and match is rivals[0])
        if match.sure and match.rest:
            for trial in unlearnt(campaign, match.character, match.rest):
                yield _offer(context, match.character, trial, modifier, Fit.INITIALS)


def unnamed(context: Context, text: str) -> Iterator[Offer]:
    """A skill alone is the selected character's; or else that of the one player who has it."""
    campaign, selected = context.campaign, context.session.selected
    text, modifier = _with_modifier(text)
    others = [who for who in context.party[: _MOST_PEOPLE + 2] if who is not selected]
    candidates = [*filter(None, [selected]), *others[:_MOST_PEOPLE]] if text else []
    found = [(who, *each) for who in candidates for each in matching(campaign, who, text)]
    for who, trial, fit in found:
        shared = any(other is not who and its.name == trial.name for other, its, _ in found)
        alone = not shared and len(others) <= _MOST_PEOPLE
        offer = _offer(context, who, trial, modifier, max(fit, Fit.START))
        yield replace(offer, sure=who is selected or alone)


def together(context: Context, text: str) -> Iterator[Offer]:
    """`party perception` is rolled by those who have it, and a Sting skill by everyone awake."""
    campaign, session = context.campaign, context.session
    text, modifier = _with_modifier(text)
    first, _, rest = text.partition(" ")
    party = context.party[: 3 * _MOST_PEOPLE] if is_party(first) and rest else []
    found = [each for who in party for each in matching(campaign, who, rest)]
    if party and not found and campaign.settings.sting:
        found = [(untrained(campaign, rest), Fit.WORDS)]
    for trial, fit in {(t.name, t.against, t.subject): (t, fit) for t, fit in found}.values():
        name = " ".join(filter(None, (trial.name, trial.against))) + _shift(modifier)
        action: Action
        if trial.subject:
            action, then = partial(party_check, subject=trial.subject, modifier=modifier), None
            preview = partial(_preview_together, campaign, trial.subject, modifier)
        elif trial.skill is not None:
            action = partial(trial.action, character_id=None, modifier=modifier)
            then = partial(_point_out_tie, session, trial.task_id)
            preview = partial(_preview_test, campaign, trial.skill, action, modifier)
        else:
            continue
        run = partial(session.play, f"{trial.name} for the party", action, then=then)
        yield Offer(f"The party: {name}", f"party {name}", run, preview, fit=fit)


def _preview_test(campaign: Campaign, skill: str, action: Action, modifier: int) -> Preview:
    first = rehearse(campaign, action, modifier)
    bonuses = [
        f"{who.name} {skills(who)[name]:+}"
        if (name := skill_named(who, skill))
        else f"{who.name} untrained"
        for who in campaign.party
        if can_act(campaign, who)
    ]
    return (
        first
        if first.refused
        else Preview(listed(bonuses, _MOST_PEOPLE), f"The first: {first.answer}")
    )


def _preview_together(campaign: Campaign, subject: Subject, modifier: int) -> Preview:
    lines = (
        f"{who.name} {_needs(target, modifier)}"
        for who in campaign.party
        if can_act(campaign, who) and (target := targets.target(campaign, who, subject))
    )
    shown = [*islice(lines, _MOST_PEOPLE // 2 + 1), *["and more"] * any(lines)]
    return Preview(detail="  ·  ".join(shown) or "Nobody who has it is awake.")


def _needs(target: targets.Target, modifier: int) -> str:
    needs = target.needs(modifier)
    return "has no score yet" if needs is None else needs_text(needs, target.die)
