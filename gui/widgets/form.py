"""Editors that show one record of the campaign and write back to it."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.state.campaign import Campaign
from engine.state.record import Named, get, put
from gui.models.editor import Editor
from gui.session import Session
from gui.widgets.containers import labelled

N = TypeVar("N", bound=Named)
T = TypeVar("T")


class Form(Generic[N]):
    """`list_name` is the campaign's list that holds the record, such as `characters`."""

    def __init__(self, session: Session, list_name: str) -> None:
        self._session, self._list_name = session, list_name
        self._editors: list[tuple[Editor[Any], Callable[[N], Any]]] = []
        self.record: N | None = None

    def show(self, record: N) -> None:
        another = self.record is None or self.record.id != record.id
        self.record = record
        for editor, read in self._editors:
            if another:
                editor.reset()
            editor.show_value(read(record))

    def add(
        self, label: str, editor: Editor[T], read: Callable[[N], T], write: Callable[[N, T], N]
    ) -> None:
        self._editors.append((self.writer(label, editor, write), read))

    def field(self, label: str, editor: Editor[Any], attribute: str) -> QWidget:
        """Bind an editor to one attribute, and return it under its caption."""
        assert isinstance(editor, QWidget)
        self.attribute(label, editor, attribute)
        return labelled(label, editor)

    def attribute(self, label: str, editor: Editor[Any], attribute: str) -> None:
        self.add(
            label,
            editor,
            lambda record: getattr(record, attribute),
            lambda record, value: replace(record, **{attribute: value}),
        )

    def writer(self, label: str, editor: Editor[T], write: Callable[[N, T], N]) -> Editor[T]:
        """Bind an editor that the form does not refresh, such as a table cell's."""
        editor.is_bound = True
        return editor.when_edited(
            lambda value: self.change(f"Edit {label}", lambda r: write(r, value), editor.run)
        )

    def change(self, name: str, change: Callable[[N], N], run: object = None) -> None:
        """Change the record on show. Raises Invalid."""
        if self.record is None:
            return
        # The id on show, never whatever is selected by the time this runs.
        record_id = self.record.id

        def changed(campaign: Campaign) -> Campaign:
            records: tuple[N, ...] = getattr(campaign, self._list_name)
            lists = {self._list_name: put(records, change(get(records, record_id)))}
            return replace(campaign, **lists)

        self._session.type_in(f"{name} ({self.record.name})", changed, run)
