"""The present scene's notes, at hand during its fight."""

from engine.state.adventure import Scene
from engine.state.campaign import Campaign
from gui.session import Session
from gui.widgets.linked_text import LinkedText
from gui.widgets.scene_form import SceneForm


class SceneNotes(LinkedText):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Scene notes", "The scene's notes.", lines=0)
        self.setProperty("inline", True)
        self._form = SceneForm(session)
        self._form.attribute("notes", self, "notes")

    def show_scene(self, campaign: Campaign, scene: Scene) -> None:
        self.link_names(campaign)
        self._form.show(scene)
