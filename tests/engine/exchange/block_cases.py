"""The stat blocks of tests/data/stat_blocks.txt, with their answers."""

from pathlib import Path

KEYS = (
    *("name", "armour_class", "hit_dice", "thac0", "damage", "experience_value"),
    *("size", "movement", "morale", "count", "hit_points"),
)


def _cases():
    text = (Path(__file__).parents[2] / "data" / "stat_blocks.txt").read_text(encoding="utf-8")
    for case in text.replace("<TAB>", "\t").split("\n=== ")[1:]:
        title, *lines = case.split("\n")
        answers = [line[2:].split("|") for line in lines if line.startswith("= ")]
        wanted = [dict(zip(KEYS, map(str.strip, each), strict=True)) for each in answers]
        yield title, ("\n".join(lines[len(answers) :]), wanted)


CASES = dict(_cases())


def figures_of(creature):
    found = {key: creature.text_of(key) for key in KEYS}
    count = found["count"] if creature.value("count") else ""
    return found | {"count": count, "hit_points": found["hit_points"].replace(" ", "")}
