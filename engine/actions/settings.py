"""Changes to the campaign's settings that can be refused."""

from msgspec.structs import replace

from engine.errors import Invalid
from engine.state.campaign import Campaign
from engine.state.settings import MAX_STATISTIC_NAME


def rename_statistic(campaign: Campaign, statistic: int, name: str) -> Campaign:
    if len(name) > MAX_STATISTIC_NAME:
        raise Invalid(f"A statistic's name can be {MAX_STATISTIC_NAME} characters at most.")
    names = list(campaign.settings.statistic_names)
    names[statistic] = name
    if len({each.casefold() for each in names}) < len(names):
        raise Invalid("Each statistic needs a name of its own.")
    return replace(campaign, settings=replace(campaign.settings, statistic_names=tuple(names)))
