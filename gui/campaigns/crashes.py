"""An unexpected error is logged and shown, and play goes on."""

import sys
import threading
import time
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal

from gui.campaigns.keeper import Keeper
from gui.error_log import LOG_NAME, log_error

# An error in painting would otherwise bring the dialog back as soon as it closed.
_QUIET_SECONDS = 60


class Crashes(QObject):
    # Queued, since the error may come from a thread or from the middle of painting.
    _logged = Signal(str, bool)

    def __init__(self, keeper: Keeper) -> None:
        super().__init__(keeper)
        self._keeper = keeper
        self._quiet_until: dict[str, float] = {}
        self._showing = False
        self._logged.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self.report
        threading.excepthook = lambda failure: self.report(*failure[:3])

    def report(
        self, kind: type[BaseException], error: BaseException | None, _: TracebackType | None
    ) -> None:
        logged = log_error(self._keeper.library.folder, error or kind())
        self._logged.emit(f"{kind.__name__}: {error}"[:300], logged)

    def _show(self, summary: str, logged: bool) -> None:
        saved = self._keeper.autosave.flush()
        if self._showing or time.monotonic() < self._quiet_until.get(summary, 0):
            return
        from gui.dialogs.files import show_folder
        from gui.dialogs.messages import Message

        self._showing = True
        folder = self._keeper.library.folder
        dialog = Message(
            self._keeper.window,
            "Oakheart met an unexpected error",
            "Your campaign is saved, and you can carry on. The last thing that you did may not "
            "have taken effect."
            if saved
            else f"Your latest changes are not saved. {self._keeper.autosave.problem}",
            f"The details are in {folder / LOG_NAME}." if logged else "No log could be written.",
            aside=summary,
        )
        dialog.add_button("Show the log's folder", lambda: show_folder(folder)).setEnabled(logged)
        dialog.add_button("Carry on", look="primary")
        dialog.finished.connect(lambda: self._closed(summary))
        dialog.open()

    def _closed(self, summary: str) -> None:
        self._showing, self._quiet_until[summary] = False, time.monotonic() + _QUIET_SECONDS
