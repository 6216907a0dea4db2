"""A row that wraps, so that no screen or text size needs a horizontal scroll bar."""

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QSizePolicy, QWidget

from gui.theme import GAP, letters


class _Place(Struct):
    item: QLayoutItem
    width: int
    grow: int
    height: int = 0


class _FlowLayout(QLayout):
    def __init__(self, parent: QWidget, fill: bool, even: bool, gap: int) -> None:
        self._items: list[tuple[QLayoutItem, int, float]] = []
        self._lines: dict[int, list[list[_Place]]] = {}
        self._heights: dict[int, int] = {}
        self._wanted: list[_Place] | None = None
        self._beside = gap
        self._parent, self._fill, self._even, self._gap = parent, fill, even, gap
        self.next_sizing: tuple[int, float] = (0, 0)
        super().__init__(parent)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append((item, *self.next_sizing))

    def set_width(self, index: int, width: float) -> None:
        self._items[index] = (*self._items[index][:2], width)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index][0] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self.invalidate()
        return self._items.pop(index)[0] if 0 <= index < len(self._items) else None

    def invalidate(self) -> None:
        self._lines, self._heights, self._wanted = {}, {}, None
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Vertical if self._fill else Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        # Each layout around this one asks, and several times.
        if width not in self._heights:
            heights = [max(place.height for place in line) for line in self._wrapped(width)]
            self._heights[width] = sum(heights) + self._gap * max(0, len(heights) - 1)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        places = self._places()
        width = sum(place.width for place in places) + self._beside * max(0, len(places) - 1)
        return QSize(width, max((place.height for place in places), default=0))

    def minimumSize(self) -> QSize:
        return QSize(1, 1)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        lines = self._wrapped(rect.width())
        spare = max(0, rect.height() - self.heightForWidth(rect.width())) if self._fill else 0
        y, field_height = rect.y(), self._parent.fontMetrics().height() + 10
        for line in lines:
            x, height = rect.x(), max(place.height for place in line) + spare // len(lines)
            for place in line:
                own = height if self._fill else place.height
                # A label or tick box lines up with the middle of the fields beside it.
                lift = max(0, min(height, field_height) - own) // 2
                place.item.setGeometry(QRect(x, y + height - own - lift, place.width, own))
                x += place.width + self._beside
            y += height + self._gap

    def _places(self) -> list[_Place]:
        if self._wanted is None:
            self._wanted = []
            if not self._fill:
                # The gap grows with the text, or neighbours' captions would run together.
                self._beside = max(self._gap, letters(self._parent, self._gap / GAP))
            for item, grow, width in self._items:
                if not item.isEmpty():
                    hint = item.sizeHint()
                    wanted = letters(self._parent, width) if width else hint.width()
                    self._wanted.append(_Place(item, wanted, grow, hint.height()))
        return self._wanted

    def _wrapped(self, width: int) -> list[list[_Place]]:
        if width in self._lines:
            return self._lines[width]
        lines: list[list[_Place]] = []
        places = self._places()
        used, beside = 0, self._beside
        for wanted in places:
            place = _Place(wanted.item, min(wanted.width, width), wanted.grow, wanted.height)
            if not lines or used + place.width > width:
                lines.append([])
                used = 0
            lines[-1].append(place)
            used += place.width + beside
        for line in lines:
            room, widest = width - beside * (len(line) - 1), max(place.width for place in line)
            if self._even and widest * len(line) <= room:
                for place in line:
                    place.width = widest
            spare = room - sum(place.width for place in line)
            shares = sum(place.grow for place in line) or 1
            for place in line:
                place.width += spare * place.grow // shares
                if place.item.hasHeightForWidth():
                    place.height = place.item.heightForWidth(place.width)
        self._lines[width] = lines
        return lines


class Flow(QWidget):
    """Widgets side by side, on as many lines as they need.

    They sit on the bottom of their line, as fields and buttons should. With `fill`, for cards,
    they take the line's height, and the lines share any spare height. With `even` they get
    equal widths if those are enough, and so stay put as their text changes.
    """

    def __init__(
        self, *widgets: QWidget, fill: bool = False, even: bool = False, gap: int = GAP
    ) -> None:
        super().__init__()
        self._layout = _FlowLayout(self, fill, even, gap)
        if not fill:
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        for widget in widgets:
            self.add(widget)

    def add(self, widget: QWidget, *, grow: int = 0, width: float = 0) -> "Flow":
        """`width`, in letters, is the least that it wants; `grow` is its share of what is spare."""
        self._layout.next_sizing = (grow, width)
        self._layout.addWidget(widget)
        return self

    def set_width(self, widget: QWidget, width: float) -> None:
        self._layout.set_width(self._layout.indexOf(widget), width)

    def push_right(self) -> "Flow":
        """What is added after this sits at the right edge."""
        return self.add(QWidget(), grow=1, width=0.1)
