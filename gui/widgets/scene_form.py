"""Editors for the scene on show."""

from collections.abc import Callable
from functools import partial

from engine.party.adventure import change_scene
from engine.state.adventure import Scene
from gui.session import Session
from gui.widgets.form import Form


class SceneForm(Form[Scene]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "adventures")

    def change(self, name: str, change: Callable[[Scene], Scene], run: object = None) -> None:
        if shown := self.record:
            changed = partial(change_scene, scene_id=shown.id, change=change)
            self._session.type_in(f"{name} ({shown.name})", changed, run)
