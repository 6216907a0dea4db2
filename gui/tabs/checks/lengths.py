"""What the pages for jumps and vaults share."""

from engine.core.lengths import format_length, parse_length
from engine.core.phrases import listed
from engine.state.character import Character
from gui.widgets.fields import Field, blank_or, or_blank


def length_field(placeholder: str = "") -> Field[float | None]:
    parse, write = or_blank(parse_length), blank_or(format_length)
    return Field(None, parse, write, width=7, placeholder=placeholder)


def blank_measures(character: Character) -> str:
    measures = {"a level": character.level, "a height": character.height_in}
    return f"needs {listed(name for name, value in measures.items() if value is None)}"
