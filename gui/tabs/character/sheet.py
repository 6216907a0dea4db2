"""What the parts of the sheet share."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.adnd.sheet import proficiencies
from engine.adnd.sheet.edits import with_proficiency
from engine.core.phrases import name_and_number
from engine.party.pools import with_current, with_maximum
from engine.state.campaign import Campaign
from engine.state.character import MAX_ABILITY, MAX_POINTS, MIN_POINTS, Ability, Character, Pool
from engine.state.record import removed, swapped
from gui.models.cells import REMOVE
from gui.models.editor import Editor
from gui.models.rows import CENTRE, Cell, Column
from gui.session import Session
from gui.widgets.containers import Stack, labelled, side_by_side
from gui.widgets.form import Form
from gui.widgets.labels import caption
from gui.widgets.numbers import BlankableNumberField
from gui.widgets.suggest import AddField
from gui.widgets.table import Table
from gui.widgets.view import View

Item = TypeVar("Item", bound=Struct)


class SheetPart(View):
    """Shows the selected character. `form` binds editors to that character."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.form: Form[Character] = Form(session, "characters")

    def show_character(self, campaign: Campaign, character: Character) -> None:
        """Show what is not bound through the form."""

    def refresh(self, campaign: Campaign) -> None:
        if (character := self.session.selected) is None:
            return
        if self.form.record and self.form.record.id != character.id:
            for table in self.findChildren(Table):
                table.close_editor()
        self.form.show(character)
        self.show_character(campaign, character)

    def act(self, command: Callable[[Session, Character], object]) -> None:
        if self.form.record:
            command(self.session, self.form.record)

    def ability_field(self, ability: Ability) -> QWidget:
        field = BlankableNumberField(1, MAX_ABILITY, width=4)
        field.setAccessibleName(ability.capitalize())
        self.form.add(
            ability.capitalize(),
            field,
            lambda character: character.abilities.of(ability),
            lambda c, score: replace(c, abilities=replace(c.abilities, **{ability.value: score})),
        )
        return labelled(ability[:3].capitalize(), field)

    def proficiency_field(self, name: str) -> AddField:
        def names() -> list[str]:
            own = self.session.campaign.proficiencies
            return [kind.name for kind in proficiencies.catalogue(own)]

        def add(text: str) -> None:
            name, score = name_and_number(text)
            own = self.session.campaign.proficiencies
            self.form.change("Add proficiency", lambda c: with_proficiency(c, name, own, score))

        return AddField(name, add, names)

    def record_id(self) -> str:
        return self.session.selected.id if self.session.selected else ""

    def forget(self) -> None:
        self.form.record = None


class PoolEditor(Stack):
    """A maximum and what is left of it."""

    def __init__(
        self,
        form: Form[Character],
        name: str,
        read: Callable[[Character], Pool | None],
        write: Callable[[Character, Pool | None], Character],
    ) -> None:
        self._caption = caption("")
        self._maximum = BlankableNumberField(0, MAX_POINTS, width=4)
        self._current = BlankableNumberField(MIN_POINTS, MAX_POINTS, width=4)
        self._current.setPlaceholderText("now")
        self._maximum.setPlaceholderText("max")
        row = side_by_side(self._current, caption("of"), self._maximum, gap=4)
        super().__init__(self._caption, row, gap=2)
        self.rename(name)
        self._read, self._write = read, write
        self._latest: tuple[object, Pool | None] = (None, None)
        self._before_typing: Pool | None = None
        form.add(
            "points",
            self._current,
            lambda character: pool.current if (pool := read(character)) else None,
            lambda character, value: self._edit(character, with_current, value, self._current.run),
        )
        form.add(
            "maximum",
            self._maximum,
            lambda character: pool.maximum if (pool := read(character)) else None,
            lambda character, value: self._edit(character, with_maximum, value, self._maximum.run),
        )

    def _edit(
        self,
        character: Character,
        change: Callable[[Pool | None, int | None], Pool | None],
        value: int | None,
        run: object,
    ) -> Character:
        """Each keystroke starts from the pool as it was, or the 2 of 22 would cut it to 2."""
        if (run, self._read(character)) != self._latest:
            self._before_typing = self._read(character)
        pool = change(self._before_typing, value)
        self._latest = (run, pool)
        return self._write(character, pool)

    def rename(self, name: str) -> None:
        if name != self._caption.text():
            self._caption.show_text(name)
            self._current.setAccessibleName(name)
            self._maximum.setAccessibleName(f"Maximum {name}")


class ListRow(Struct, Generic[Item], frozen=True):
    """An item of one of the sheet's lists. Its position is its id."""

    id: int
    item: Item


class ListColumns(Generic[Item]):
    """Makes the columns that edit one of the sheet's lists, such as `weapons`."""

    def __init__(self, form: Form[Character], attribute: str, noun: str) -> None:
        self._form, self._attribute, self._noun = form, attribute, noun

    def rows(self, character: Character) -> Sequence[ListRow[Item]]:
        return [ListRow(position, item) for position, item in enumerate(self._items(character))]

    def _items(self, character: Character) -> tuple[Item, ...]:
        items: tuple[Item, ...] = getattr(character, self._attribute)
        return items

    def _with(
        self,
        character: Character,
        position: int,
        field: str,
        value: object,
        write: Callable[[Item, Any], Item] | None = None,
    ) -> Character:
        items = self._items(character)
        item = items[position]
        item = write(item, value) if write else replace(item, **{field: value})
        return replace(character, **{self._attribute: swapped(items, position, item)})

    def editor(
        self,
        field: str,
        make: Callable[[], Editor[Any]],
        write: Callable[[Item, Any], Item] | None = None,
    ) -> Callable[[ListRow[Item]], Editor[Any]]:
        """`write` is for a field whose change brings others with it."""

        def bound(row: ListRow[Item]) -> Editor[Any]:
            editor = make()
            editor.show_value(getattr(row.item, field))
            return self._form.writer(
                self._noun,
                editor,
                lambda sheet, value: self._with(sheet, row.id, field, value, write),
            )

        return bound

    def tick(self, title: str, field: str, tip: str) -> Column[ListRow[Item]]:
        def toggle(row: ListRow[Item]) -> None:
            value = not getattr(row.item, field)
            self._form.change(f"Edit {self._noun}", lambda c: self._with(c, row.id, field, value))

        def cell(row: ListRow[Item]) -> Cell:
            return Cell(checked=getattr(row.item, field), tip=tip)

        return Column(title, cell, 3, align=CENTRE, click=toggle, tip=tip)

    def remove(
        self, without: Callable[[Character, int], Character] | None = None
    ) -> Column[ListRow[Item]]:
        def plainly(character: Character, position: int) -> Character:
            items = removed(self._items(character), position)
            return replace(character, **{self._attribute: items})

        def click(row: ListRow[Item]) -> None:
            self._form.change(f"Remove {self._noun}", lambda c: (without or plainly)(c, row.id))

        return Column(
            "", lambda _: REMOVE, 2, align=CENTRE, click=click, key="Delete", tip="Remove."
        )
