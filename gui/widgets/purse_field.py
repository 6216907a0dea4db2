"""A purse as a field, which also takes a change such as `+48 gp`."""

from functools import partial

from engine.core.money import format_money
from engine.party.belongings import Holder, as_subject
from engine.party.purse import parse_purse, purse_name, set_purse
from gui.models.plain_text import plain_tip
from gui.session import Session
from gui.widgets.fields import Field

_PADDING = 24


class PurseField(Field[int]):
    """Its value is always the new total, so a keystroke can never add the same sum twice."""

    # A whole run of typing is one line in the purse's history, however it was corrected.
    takes_letters = False

    def __init__(self, session: Session, name: str = "Purse", *, width: float = 11) -> None:
        super().__init__(0, self._read, format_money, width=width)
        self._session, self._reason = session, ""
        self._holder: Holder | None = None
        self.is_bound = True
        self.when_edited(self._write_purse)
        self.setAccessibleName(name)
        self.setToolTip(plain_tip("Type the total, or a change: +48 gp, or -2 gp for ale."))

    def show_holder(self, holder: Holder) -> None:
        another = self._holder is None or self._holder.id != holder.id
        self._holder = holder
        if another:
            self.start_with(holder.purse_cp)
        self.show_value(holder.purse_cp)
        # A sum that is cut short reads as another sum.
        needed = self.fontMetrics().horizontalAdvance(format_money(holder.purse_cp))
        self.setMinimumWidth(needed + _PADDING)

    def _read(self, text: str) -> int:
        total, self._reason = parse_purse(text, self._value_before_run)
        return total

    def _write_purse(self, copper: int) -> None:
        if holder := self._holder:
            change = partial(
                set_purse,
                referee=self._session.edit_referee(),
                holder_id=holder.id,
                copper=copper,
                reason=self._reason,
            )
            self._session.type_in(f"Edit Purse ({purse_name(holder)})", change, self.run)
            if change_cp := copper - self._value_before_run:
                sign = "+" * (change_cp > 0)
                words = f"{as_subject(holder)}: {sign}{format_money(change_cp)} {self._reason}"
                self._session.described.emit(
                    f"{words.strip()}, which makes {format_money(copper)}."
                )
