"""Oakheart's emblem."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QSizePolicy

import resources


def logo(size: int) -> QLabel:
    label = QLabel()
    label.setPixmap(QIcon(str(resources.path("icons/oakheart.svg"))).pixmap(size))
    label.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
    return label
