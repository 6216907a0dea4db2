"""How much one file may hold. Nothing past a limit is decoded, or written."""

from msgspec import Struct

from engine.core.errors import Invalid

MAX_BYTES = 256 * 2**20
# A few bytes can describe a whole record, so the size alone does not bound the memory.
MAX_RECORDS = 1_000_000
MAX_VALUES = 8_000_000


class TooLarge(Invalid):
    pass


class Extent(Struct, frozen=True):
    size: int = 0
    records: int = 0
    values: int = 0

    @classmethod
    def of(cls, text: bytes) -> "Extent":
        return cls(len(text), text.count(b"{"), text.count(b","))

    def __add__(self, more: "Extent") -> "Extent":
        return Extent(self.size + more.size, self.records + more.records, self.values + more.values)

    def checked(self) -> "Extent":
        if self.size > MAX_BYTES:
            raise TooLarge(f"It is larger than the limit of {MAX_BYTES // 2**20} MB.")
        if self.records > MAX_RECORDS:
            raise TooLarge(f"It holds more than the limit of {MAX_RECORDS:,} records.")
        if self.values > MAX_VALUES:
            raise TooLarge(f"It holds more than the limit of {MAX_VALUES:,} values.")
        return self
