"""Parting text into blocks of labelled values, with the words before and after each."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from engine.exchange.headers import STATISTIC_KEYS
from engine.exchange.stat_blocks.labels import KEY_OF, SPECIAL_KEYS, Label, labels_in
from engine.exchange.stat_blocks.markup import HEADING

_LONGEST_VALUE = 1000
_TELLING = frozenset(("armour_class", "hit_dice", "hit_points", "thac0", "damage", "attack_count"))
_STOP = re.compile(
    r"[()\[\];\n]|(?<!\bvs)(?<!\bft)(?<!\b[Nn]o)(?<!\bSw)(?<!\bFl)"
    r"\.(?= +[A-Z]| *$|\n| +\d+ [A-Za-z])"
)
_RUNS_ON = re.compile(r"(?:[-,/+&x×]|\b(?:or|by|and|plus|to|with))$")
_NAME_LINE = re.compile(r"\n[A-Z][A-Za-z ,'-]{2,40}(?: ?\(\d+\))?:?\n\Z")
_HOW_MANY = re.compile(r"(?i)no\.?|num\.?|number|count|#")
# A line of a figure that follows the hit dice, such as `5-6 HD: 15`.
BY_HIT_DICE = re.compile(r"(?i)(\d+)(?:-(\d+))? ?(?:HD|hit dice):? (\d+(?:,\d{3})*)")
_OTHER_LABEL = re.compile(r" *[A-Z][\w ./%'-]{1,30}:[ \t]*\S")


class Entry(Struct, frozen=True, gc=False):
    key: str
    label: str
    value: str

    def __str__(self) -> str:
        return f"{self.label}: {' '.join(self.value.split())}"


class Block(Struct):
    """`before` is the text since the last block, and `loose` what lies between its values."""

    before: str
    entries: dict[str, Entry] = {}
    loose: list[str] = []

    @property
    def is_creature(self) -> bool:
        keys = {key for key, entry in self.entries.items() if re.search(r"[\d½¼]", entry.value)}
        core = {"armour_class", "hit_dice"} <= keys or {"armour_class", "hit_points"} <= keys
        # A dragon's are all given as `See table`.
        core = core or (len(_TELLING & self.entries.keys()) > 4 and bool(keys))
        return core or len(keys & _TELLING) > 2 or keys.issuperset(STATISTIC_KEYS)


def blocks_in(text: str) -> tuple[list[Block], str]:
    """The blocks, and the text after the last."""
    blocks, end = [], 0
    for labels, stop in _runs(text):
        block = _block(text, labels, stop, text[end : labels[0].start] if len(labels) > 1 else "")
        if block.is_creature:
            blocks.append(block)
            end = stop
    return blocks, text[end:]


def _runs(text: str) -> Iterator[tuple[list[Label], int]]:
    """The labels of each block, and where its last value ends."""
    run: list[Label] = []
    keys: set[str] = set()
    for label in labels_in(text):
        if run:
            between = text[run[-1].end : min(label.start, run[-1].end + _LONGEST_VALUE)]
            if _is_within_value(text, between, label, label.key in keys):
                continue
            too_far = label.start - run[-1].end > _LONGEST_VALUE
            anew = too_far or _starts_anew(between, run[-1], label)
            if label.key in keys and not anew and (place := _after_a_name(text, [*run, label])):
                yield run[:place], _end_of_run(text, run[:place], [*run, label][place].start)
                run = run[place:]
                keys = {each.key for each in run}
            if run and (label.key in keys or anew):
                yield run, _end_of_run(text, run, label.start)
                run, keys = [], set()
        run.append(label)
        keys.add(label.key)
    if run:
        yield run, _end_of_run(text, run, len(text))


def _after_a_name(text: str, run: list[Label]) -> int:
    """The last label under a line like a name, or 0. A block may start with a label of its own."""
    places = range(len(run) - 1, 1, -1)
    return next((i for i in places if _NAME_LINE.search(text, run[i - 1].end + 1, run[i].start)), 0)


def _is_within_value(text: str, between: str, label: Label, repeats: bool) -> bool:
    """As the second label is in `AC 5 (AC 3 with a shield)` and in `THAC0: 4 HD: 17`."""
    line = between.rpartition("\n\n")[2]
    opened = line.rfind("(")
    if opened > line.rfind(")") and _value_end(between, last=True) >= len(between.rstrip()):
        closed = ")" in text[label.start : label.start + 200]
        if closed and not (label.has_colon and between.endswith("\n")):
            return True
    if label.set_off:
        return False
    follows_number = bool(re.search(r"\d\+? ?$", between[-4:]))
    return repeats and (follows_number or not label.key.startswith(("armour", "hit_dice")))


def _starts_anew(between: str, previous: Label, label: Label) -> bool:
    """Whether a name or prose lies between two labels."""
    if label.key == "name":
        return False
    gap = between[_value_end(between, last=False) :]
    head, newline, lead = between.rpartition("\n")
    if newline and head.strip() and re.match(r" *[A-Z\d§].*[^\s,;] *$", lead) and "\t" not in lead:
        named = re.search(r"[-:(] *$", lead) or not (label.has_colon or _RUNS_ON.search(head))
        if named and re.search("[A-Za-z]{3}", lead) and not lead.rstrip().endswith("."):
            return True
    if gap.lstrip(" ").startswith(";") and "\n\n" not in gap and not re.search(r"[:(] *$", gap):
        return False
    lines = [line for line in gap.split("\n") if re.search(r"[^\W\d]{2}", line)]
    if previous.has_colon and label.has_colon and not lead.strip():
        lines = [line for line in lines if not _OTHER_LABEL.match(line)]
        return HEADING in gap or (bool(lines) and "\n\n" in gap)
    return bool(lines)


def _value_end(text: str, *, last: bool, is_list: bool = False) -> int:
    """Where the value that starts `text` ends. A block's last has no label to stop it."""
    depth, start = 0, len(text) - len(text.lstrip())
    for stop in _STOP.finditer(text, start):
        mark, place = stop[0], stop.start()
        depth += (mark in "([") - (mark in ")]")
        if mark == "\n":
            line, rest = text[:place].rstrip(), text[place + 1 : place + 80]
            if re.match(rf"[ \t]*(?:\n|{HEADING})", rest) or (
                not depth and _OTHER_LABEL.match(rest)
            ):
                return place
            goes_on = depth or _RUNS_ON.search(line[-8:]) or re.match(r" *[a-z(]", rest)
            # With a cell to a line, the numbers of the other columns follow.
            is_cell = re.search(r"(?:^|\n) *[\d,]+$", line) and re.match(r"[\d,]+ *(?:\n|$)", rest)
            if last and not (goes_on or is_cell or BY_HIT_DICE.match(rest)):
                return place
        elif (
            depth < 0
            or (not depth and mark == ".")
            or (not depth and mark == ";" and not (is_list and text[place + 1 : place + 3].strip()))
        ):
            return place
    return len(text)


def _end_of_run(text: str, run: list[Label], limit: int) -> int:
    start = run[-1].end
    rest = text[start : min(limit, start + _LONGEST_VALUE)]
    if count := _bare_labels(text, run):
        return start + len("\n".join(rest.rstrip().split("\n\n")[0].split("\n")[: count + 2]))
    end = _value_end(rest, last=True, is_list=run[-1].key in SPECIAL_KEYS)
    # What follows a semicolon, such as a page number, is still the block's.
    tail = re.match(r";[^\n:.()]*(?=[.)\n]|$)", rest[end:])
    return start + end + (tail.end() if tail and limit - start - end > tail.end() else 0)


def _bare_labels(text: str, run: list[Label]) -> int:
    """How many there are, if a PDF has given all the labels first and then all the values."""
    gaps = (text[one.end : two.start].strip() for one, two in pairwise(run))
    return len(run) if len(run) > 3 and not any(gaps) else 0


def _block(text: str, labels: list[Label], stop: int, before: str) -> Block:
    block = Block(before)
    ends = [*(label.start for label in labels[1:]), stop]
    spans = [text[label.end : end] for label, end in zip(labels, ends, strict=True)]
    if _bare_labels(text, labels):
        spans = spans[-1].strip().split("\n")
        if len(spans) != len(labels):
            return block
    for label, span in zip(labels, spans, strict=True):
        is_list = label.key in SPECIAL_KEYS or (
            label.key == "damage" and bool(re.search(r"; ?\d+[-d]\d", span))
        )
        end = _value_end(span, last=False, is_list=is_list)
        block.entries[label.key] = Entry(
            label.key, label.text, span[:end].strip(" \t\n,;").removesuffix(" and")
        )
        if loose := span[end:].strip(" \t\n,;.()"):
            block.loose.append(loose)
    return block


def with_labels_beside(text: str) -> str:
    """A table with its labels across the top, rewritten as a block for each row."""
    lines: list[str] = []
    titles: list[str] = []
    for line in text.split("\n"):
        cells = re.split(r" *+\t *| {2,}", line.strip(" ")) if len(line) < _LONGEST_VALUE else []
        keys = [KEY_OF.get(re.sub(r"[\W_]", "", cell).casefold()) for cell in cells]
        if len(_TELLING.intersection(keys)) > 1 and not any(
            cell.lstrip("-")[:1].isdigit() for cell in cells
        ):
            titles = [cell.rstrip(":") for cell in cells]
            titles[0] = titles[0] if keys[0] or "name" in keys else "Name"
            # In the first column, such a header only numbers the rows.
            titles[1:] = ["How many" if _HOW_MANY.fullmatch(t) else t for t in titles[1:]]
        elif titles and len(cells) == len(titles):
            pairs = zip(titles, cells, strict=True)
            lines += [*(f"{title}: {cell}" for title, cell in pairs if cell), ""]
        else:
            titles = titles if line.strip() else []
            lines.append(line)
    return "\n".join(lines)
