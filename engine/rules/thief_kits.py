"""Thief kits."""

from engine.state.campaign import Campaign


def kit_names(campaign: Campaign) -> list[str]:
    return [kit.name for kit in campaign.kits]
