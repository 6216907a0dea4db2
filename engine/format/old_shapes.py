"""The keys and types of each older format, so that a migration never meets a damaged file.

They are in resources/format_N_shape.json, where `?` marks a key that may be left out.
"""

from functools import cache
from typing import Any, Literal

import msgspec

import resources
from engine.state.record import Record

_PLAIN = {kind.__name__: kind for kind in (str, int, float, bool, list)}


@cache
def old_type(version: int, name: str) -> Any:
    if name.endswith("|null"):
        return old_type(version, name.removesuffix("|null")) | None
    if name.endswith("[]"):
        return tuple[old_type(version, name.removesuffix("[]")), ...]  # type: ignore[misc]
    if name in _PLAIN:
        return _PLAIN[name]
    shape = msgspec.json.decode(resources.path(f"format_{version}_shape.json").read_bytes())[name]
    if isinstance(shape, list):
        return Literal[tuple(shape)]
    fields: list[Any] = [
        (key.rstrip("?"), old_type(version, kind), *[msgspec.UNSET] * key.endswith("?"))
        for key, kind in shape.items()
    ]
    return msgspec.defstruct(name, fields, bases=(Record,), kw_only=True, frozen=True, gc=False)
