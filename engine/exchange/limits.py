"""How much can be imported at once."""

from engine.core.errors import Invalid

MEGABYTE = 1_000_000
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_TABLES = 100
MAX_BLOCK_TEXT = 2_000_000
MAX_BLOCKS = 2_000
# Rows with anything in them count towards MAX_ROWS; this also counts the empty ones between.
LAST_ROW = 50_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Invalid(
            f"This is {size / MEGABYTE:,.1f} MB, and an import can be "
            f"{MAX_BYTES // MEGABYTE} MB at most. Split it into parts."
        )


def check_count(records: int) -> None:
    if records > MAX_ROWS:
        raise Invalid(f"An import can have {MAX_ROWS:,} rows at most. Split it into parts.")


def check_reach(row: int, column: int) -> None:
    """Both count from 1."""
    if column > MAX_COLUMNS:
        raise Invalid(f"Row {row:,} reaches column {column:,}, and the limit is {MAX_COLUMNS}.")
    if row > LAST_ROW:
        raise Invalid(
            f"There is something in row {row:,}. An import can have {MAX_ROWS:,} rows at most, "
            f"all within the first {LAST_ROW:,}."
        )


def check_block_text(letters: int) -> None:
    if letters > MAX_BLOCK_TEXT:
        raise Invalid(
            f"Text with stat blocks can be {MAX_BLOCK_TEXT:,} characters at most. "
            "Split it into parts."
        )


def check_block_count(creatures: int) -> None:
    if creatures > MAX_BLOCKS:
        raise Invalid(
            f"An import can have {MAX_BLOCKS:,} stat blocks at most. Split it into parts."
        )
