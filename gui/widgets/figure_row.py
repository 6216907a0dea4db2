"""Large figures side by side."""

from gui.widgets.flow import Flow
from gui.widgets.working import Figure


def figures(*shown: Figure) -> Flow:
    row = Flow(even=True)
    for figure in shown:
        row.add(figure, grow=1)
    return row
