"""Campaigns to JSON and back."""

import msgspec

from engine.errors import Invalid
from engine.state.campaign import Campaign


def encode(campaign: Campaign) -> bytes:
    return msgspec.json.encode(campaign)


def decode(data: bytes) -> Campaign:
    try:
        return msgspec.json.decode(data, type=Campaign)
    except msgspec.DecodeError as error:
        raise Invalid(str(error)) from error
