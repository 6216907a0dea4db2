"""The book's adjustments to thief skills. Columns are in the order of the skill table."""

from engine.state.character import Armour

LOWEST_SCORE, HIGHEST_SCORE = 3, 25
# Only the first five skills have a column.
DEXTERITY = {
    3: (-30, -30, -10, -30, -10),
    4: (-25, -25, -10, -30, -10),
    5: (-25, -20, -10, -30, -10),
    6: (-20, -20, -10, -25, -10),
    7: (-20, -15, -10, -25, -10),
    8: (-15, -15, -10, -20, -10),
    9: (-15, -10, -10, -20, -10),
    10: (-10, -5, -10, -15, -5),
    11: (-5, 0, -5, -10, 0),
    12: (0, 0, 0, -5, 0),
    13: (0, 0, 0, 0, 0),
    14: (0, 0, 0, 0, 0),
    15: (0, 0, 0, 0, 0),
    16: (0, 5, 0, 0, 0),
    17: (5, 10, 0, 5, 5),
    18: (10, 15, 5, 10, 10),
    19: (15, 20, 10, 15, 15),
    20: (20, 20, 15, 15, 20),
    21: (20, 25, 20, 20, 25),
    22: (25, 25, 20, 20, 30),
    23: (25, 30, 20, 25, 30),
    24: (30, 30, 20, 25, 30),
    25: (30, 35, 20, 30, 30),
}
# Armours that share a row of the Complete Thief's Handbook.
ARMOUR_ROWS: dict[tuple[Armour, ...], tuple[int, ...]] = {
    (Armour.NONE,): (5, 0, 0, 10, 5, 0, 10, 0),
    (Armour.LEATHER,): (0, 0, 0, 0, 0, 0, 0, 0),
    (Armour.ELVEN_CHAIN,): (-20, -5, -5, -10, -10, -5, -20, 0),
    (Armour.STUDDED, Armour.PADDED): (-30, -10, -10, -20, -20, -10, -30, 0),
    (Armour.HIDE,): (-60, -50, -50, -30, -20, -10, -60, 0),
    (Armour.RING, Armour.CHAIN): (-40, -15, -15, -40, -30, -20, -40, 0),
    (Armour.BRIGANDINE, Armour.SPLINT): (-40, -15, -25, -40, -30, -25, -50, 0),
    (Armour.SCALE, Armour.BANDED): (-50, -20, -20, -60, -50, -30, -90, 0),
    (Armour.PLATE,): (-75, -40, -40, -80, -75, -50, -95, 0),
    (Armour.FULL_PLATE,): (-95, -80, -80, -95, -95, -70, -95, 0),
}
ARMOUR = {armour: row for armours, row in ARMOUR_ROWS.items() for armour in armours}
