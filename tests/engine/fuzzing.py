"""Seeded fuzzing of the campaign and stat block readers and the dice and money parsers, under caps.

python -m tests.engine.fuzzing [ROUNDS] [SEED]

Each input must be read, and then write back as itself, or be refused with a sentence.
"""

import json
import sys
import time
from random import Random

from msgspec.structs import replace

import resources
from engine.core.dice import D100, d6, parse_dice, parse_throw
from engine.core.errors import Invalid
from engine.core.money import format_money, parse_money
from engine.exchange.files import read_pasted
from engine.exchange.stat_blocks.reading import StatBlocks
from engine.format import codec
from engine.state.campaign import new_campaign
from tests.engine.exchange.block_cases import CASES

MEMORY_CAP = 2**30
SECONDS_CAP = 1

ODD_VALUES = [
    *(None, True, 0, -1, 1.5, 1e308, 10**9, 2**63, -(2**63), 10**400, float("nan")),
    *("", " ", "x" * 600, "\0", "\ud800", "<b>", "`$.[", "99999d6", "1d0", "٣d٦", "\n"),
    *([], [[]], [None] * 4, {}, {"id": "a", "name": "b"}, {"\ud800": 1}, {"x" * 5000: 1}),
]
ODD_BYTES = [
    *(b"[" * 50_000, b'{"a":' * 50_000, b"9" * 5000, b"1e999", b"\\ud800", b"\\u", b"\xff", b"\0"),
    *(b'"', b",", b"}", b"]", b"\r\n", b"\xef\xbb\xbf", b"<<<<<<< HEAD\n", b"//", b"\xe2\x80"),
]
PIECES = [
    *"0123456789dD+-−–%.,  \t\n*/()e²٣９İ\0\ud800",
    *("00", "000", "100", "999", "9" * 30, "1,000", " 000", "die", "dice", "d6", "2d"),
    *("gp", "sp", "cp", "ep", "pp", "g", "gold", " pieces", " and "),
]
BLOCK_PIECES = [
    *PIECES,
    *"()[]{}|!#*_:;<>=&§'½",
    *(
        "AC ",
        "HD ",
        "hp ",
        "Dmg ",
        "#AT ",
        "XP ",
        "ML ",
        "MV ",
        "Name: ",
        " or ",
        "\n\n",
        "a ",
        "A",
    ),
    *("AC 5; HD 1; ", "[[", "{{", "<td>", "&#", "x99", "Body 1 Agility 0 Mind 9999"),
]


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def with_other_values(data, random):
    document = json.loads(data)
    places = list(_places(document))
    holder, key = random.choice(places)
    match random.randrange(5):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.append(holder[key])
        case 2:
            other, other_key = random.choice(places)
            holder[key] = json.loads(json.dumps(other[other_key]))
        case _:
            holder[key] = random.choice(ODD_VALUES)
    return json.dumps(document).encode()


def with_other_bytes(data, random):
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(data) + 1)
        end = random.choice([start, start + 1, start + random.randrange(200), len(data)])
        filling = random.choice([b"", random.randbytes(2), data[start:end] * 2, *ODD_BYTES])
        data = data[:start] + filling + data[end:]
    return data


def odd_text(random):
    text = "".join(random.choices(PIECES, k=random.choice([1, 2, 3, 3, 4, 5, 8])))
    return text * random.choice([1] * 9 + [2, 20, 100_000])


def odd_block(random):
    text = random.choice(list(CASES.values()))[0]
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(text) + 1)
        filling = "".join(random.choices(BLOCK_PIECES, k=random.randint(0, 3)))
        filling *= random.choice([1] * 20 + [2, 20, 300, 20_000 // (1 + len(filling))])
        text = text[:start] + filling + text[start + random.choice([0, 0, 1, 5, 40]) :]
    return text


def read_blocks(text):
    if isinstance(contents := read_pasted(text), StatBlocks):
        for creature in contents.creatures:
            for key in creature.figures.keys() - {"attack_count"}:
                assert isinstance(creature.text_of(key) + creature.without(key), str)
        campaign = replace(new_campaign("Fuzz"), characters=contents.sheets)
        assert codec.decode(codec.encode(campaign)) == campaign


def read_campaign(data):
    campaign = codec.decode(data)
    assert codec.decode(codec.encode(campaign)) == campaign


def read_dice(text):
    dice = parse_dice(text)
    again = parse_dice(str(dice))
    assert (sorted(again.sides), again.bonus) == (sorted(dice.sides), dice.bonus)


def read_throw(text):
    dice = d6(2) if len(text) % 2 else D100
    assert dice.lowest <= parse_throw(text, dice).natural <= dice.highest


def read_money(text):
    copper = parse_money(text, "gp" if len(text) % 2 else None)
    assert parse_money(format_money(copper)) == copper


def is_read(read, given):
    start = time.process_time()
    try:
        read(given)
    except Invalid as error:
        refusal = str(error)
    except Exception as error:
        raise AssertionError(f"{read.__name__} failed on {given[:200]!r}") from error
    else:
        refusal = None
    assert time.process_time() - start < SECONDS_CAP, given[:200]
    assert refusal is None or (len(refusal) < 500 and refusal.endswith((".", "?"))), refusal
    return refusal is None


def fuzz(rounds, seed):
    """How many inputs each reader read and refused."""
    random = Random(seed)
    sample = codec.encode(codec.decode(resources.path("sample_campaign.json").read_bytes()))
    readers = (read_campaign, read_blocks, read_dice, read_throw, read_money)
    tally = {read: [0, 0] for read in readers}
    for _ in range(rounds):
        inputs = [
            (read_campaign, ruin(sample, random)) for ruin in (with_other_values, with_other_bytes)
        ]
        inputs.append((read_blocks, odd_block(random)))
        for _ in range(10):
            inputs += [(read, odd_text(random)) for read in (read_dice, read_throw, read_money)]
        for read, given in inputs:
            tally[read][not is_read(read, given)] += 1
    return {read.__name__: counts for read, counts in tally.items()}


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    given = [int(argument) for argument in sys.argv[1:]]
    print(json.dumps(fuzz(*given, *[5000, 0][len(given) :])))
