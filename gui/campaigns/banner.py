"""A message above the tabs that stays until it is dealt with."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame

from gui.theme import GAP, MARGIN, Tone, set_look
from gui.widgets.buttons import Button
from gui.widgets.containers import Stack, stack
from gui.widgets.flow import Flow
from gui.widgets.labels import Label

Offers = Mapping[str, Callable[[], object]]


class Banner(Stack):
    def __init__(self, title: str, text: str, offers: Offers, *, grave: bool) -> None:
        super().__init__()
        self.text = Label(text, wrap=True)
        heading = Label(title, "strong", Tone.BAD if grave else Tone.PLAIN, wrap=True)
        row = Flow().add(Stack(heading, self.text, gap=0), grow=1, width=50)
        for offer, act in offers.items():
            row.add(Button(offer, act))
        frame = QFrame()
        frame.setAccessibleName(title)
        set_look(frame, "banner" if grave else "asking")
        stack(frame, row, margin=GAP)
        self.body.addWidget(frame)
        self.body.setContentsMargins(MARGIN, GAP // 2, MARGIN, GAP // 2)
