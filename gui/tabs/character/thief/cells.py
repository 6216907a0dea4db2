"""What the thief's pages share."""

from engine.adnd.thief.rules import SKILLS
from gui.models.rows import Cell
from gui.theme import Tone

# For where the skills are columns.
SHORT_NAMES = dict(
    zip(
        SKILLS,
        ("Pockets", "Locks", "Traps", "Silent", "Hide", "Noise", "Climb", "Read"),
        strict=True,
    )
)


def signed(value: int) -> str:
    return f"{value:+}" if value else "0"


def number_cell(text: str, value: int) -> Cell:
    """A zero recedes, so that the figures that matter stand out."""
    return Cell(text, Tone.PLAIN if value else Tone.MUTED)
