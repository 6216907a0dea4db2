"""What every editor has in common."""

from collections.abc import Callable
from typing import Generic, Self, TypeVar

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence

from engine.state.campaign import Campaign
from gui.session import Session

T = TypeVar("T")


class Editor(Generic[T]):
    """A widget that hands over its value at every keystroke, so nothing is ever left pending.

    `on_edit` may raise Invalid to refuse the value in place.
    """

    value: T
    on_edit: Callable[[T], object] | None = None
    # Keystrokes with the same run are one undo step.
    run: object = None
    is_bound = False

    def show_value(self, value: T) -> None:
        raise NotImplementedError

    def reset(self) -> None:
        """Drop half-typed text, because the editor is about to show another record."""

    def when_edited(self, react: Callable[[T], object]) -> Self:
        self.on_edit = react
        return self

    def bind(self, session: Session, name: str, write: Callable[[Campaign, T], Campaign]) -> Self:
        """Write every edit into the campaign, as an undo step of this name."""
        self.is_bound = True
        return self.when_edited(
            lambda value: session.type_in(name, lambda campaign: write(campaign, value), self.run)
        )


def asks_for_undo(event: QEvent) -> bool:
    """Whether Qt is offering a focused editor the keys of the campaign's undo and redo."""
    return (
        isinstance(event, QKeyEvent)
        and event.type() is QEvent.Type.ShortcutOverride
        and any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))
    )
