"""The one way in which an action is run."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.errors import Invalid, TooLong
from engine.core.referee import Referee
from engine.state.campaign import Campaign
from engine.state.journal import Journal, Outcome


class Result(msgspec.Struct, frozen=True):
    """What an action returns if other actions need to know how it went."""

    campaign: Campaign
    outcome: Outcome


Change = Callable[[Campaign], Campaign]
Action = Callable[[Campaign, Referee], Campaign | Result]

_decoder = msgspec.json.Decoder(Campaign)


def perform(campaign: Campaign, action: Action, referee: Referee) -> Campaign:
    """The next campaign. Raises a Question if the referee lacks an answer, or Invalid."""
    referee.rewind()
    after = action(campaign, referee)
    if not referee.all_recorded:
        raise AssertionError("An action left a roll or an override out of the journal.")
    return loadable(campaign, after.campaign if isinstance(after, Result) else after)


def loadable(before: Campaign, after: Campaign) -> Campaign:
    """Refuse a change that would not load again: records check their ranges only on reading."""
    after = after.without_unused_pictures()
    changes: dict[str, Any] = {}
    for field in after.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if new is old:
            continue
        if isinstance(new, Journal):
            added = new.last(len(new) - len(old))
            changes[field] = Journal((tuple(added),))
        elif isinstance(new, tuple):
            known = set(map(id, old))
            changes[field] = tuple(record for record in new if id(record) not in known)
        else:
            changes[field] = new
    try:
        changed = replace(Campaign(after.format_version, after.name), **changes)
        _decoder.decode(msgspec.json.encode(changed))
    except (msgspec.MsgspecError, UnicodeError) as error:
        if limit := re.match(r"Expected `str` of length <= (\d+)", str(error)):
            raise TooLong(f"This can be {int(limit[1]):,} characters at most.") from error
        cause = str(error).replace("`", "").replace("$.", "")
        raise Invalid(f"That is more than a campaign can hold. {cause}.") from error
    return after
