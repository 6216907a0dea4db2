"""A message above the tabs that stays until it is dealt with."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame

from gui.theme import GAP, MARGIN, Tone, set_look
from gui.widgets.buttons import Button
from gui.widgets.containers import Stack, stack
from gui.widgets.flow import Flow
from gui.widgets.paragraph import Paragraph

Offers = Mapping[str, Callable[[], object]]


class Banner(Stack):
    """A grave one stays for as long as its cause. Any other can be dismissed."""

    def __init__(self, title: str, text: str, offers: Offers, *, grave: bool = False) -> None:
        super().__init__()
        self.text = Paragraph(text)
        heading = Paragraph(title, "strong", Tone.BAD if grave else Tone.PLAIN)
        buttons = Flow(*(Button(offer, act) for offer, act in offers.items()))
        if not grave:
            buttons.add(Button("Dismiss", self.hide, "quiet"))
        row = Flow().add(Stack(heading, self.text, gap=0), grow=1, width=40).add(buttons)
        frame = QFrame()
        frame.setAccessibleName(title)
        set_look(frame, "alarm" if grave else "warning")
        stack(frame, row).setContentsMargins(MARGIN, GAP, GAP, GAP)
        self.body.addWidget(frame)
        self.body.setContentsMargins(MARGIN, GAP // 2, MARGIN, GAP // 2)
