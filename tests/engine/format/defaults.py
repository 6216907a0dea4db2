"""Looking through the records of the file format."""

import msgspec
from msgspec import NODEFAULT, Struct
from msgspec.structs import fields


def records_in(value):
    if isinstance(value, Struct):
        yield value
        value = tuple(getattr(value, name) for name in value.__struct_fields__)
    for item in value if isinstance(value, tuple) else ():
        yield from records_in(item)


def defaults_in(campaign):
    """What each key that may be left out stands for, as `Record.key`."""
    return {
        f"{kind.__name__}.{field.name}": msgspec.json.decode(msgspec.json.encode(field.default))
        for kind in dict.fromkeys(map(type, records_in(campaign)))
        for field in fields(kind)
        if field.default is not NODEFAULT
    }


def unused_keys(campaign):
    used = {
        f"{type(record).__name__}.{field.name}"
        for record in records_in(campaign)
        for field in fields(record)
        if getattr(record, field.name) != field.default
    }
    return sorted(defaults_in(campaign).keys() - used)
