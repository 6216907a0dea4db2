"""An unexpected error is logged and shown, and play goes on."""

import sys
import threading
import time
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal

from gui.error_log import LOG_NAME, log_error
from gui.files.campaigns.manager import CampaignManager

# An error in painting would otherwise bring the dialog back as soon as it closed.
_QUIET_SECONDS = 60


class Crashes(QObject):
    # Queued, since the error may come from a thread or from the middle of painting.
    _logged = Signal(str, bool)

    def __init__(self, manager: CampaignManager) -> None:
        super().__init__(manager)
        self._manager = manager
        self._quiet_until: dict[str, float] = {}
        self._showing = False
        self._logged.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self.report
        threading.excepthook = lambda failure: self.report(*failure[:3])

    def report(
        self, kind: type[BaseException], error: BaseException | None, _: TracebackType | None
    ) -> None:
        logged = log_error(self._manager.library.folder, error or kind())
        self._logged.emit(f"{kind.__name__}: {error}"[:300], logged)

    def _show(self, summary: str, logged: bool) -> None:
        saved = self._manager.autosave.flush()
        if self._showing or time.monotonic() < self._quiet_until.get(summary, 0):
            return
        from gui.widgets.file_dialogs import show_folder
        from gui.widgets.messages import Message

        self._showing = True
        folder = self._manager.library.folder
        dialog = Message(
            self._manager.window,
            "Oakheart met an unexpected error",
            "Your campaign is saved, and you can carry on. The last thing that you did may not "
            "have taken effect."
            if saved
            else f"Your latest changes are not saved. {self._manager.autosave.problem}",
            f"The details are in {folder / LOG_NAME}." if logged else "No log could be written.",
            aside=summary,
        )
        dialog.add_button("Show the log's folder", lambda: show_folder(folder)).setEnabled(logged)
        dialog.add_button("Carry on", look="primary")
        dialog.finished.connect(lambda: self._closed(summary))
        dialog.open()

    def _closed(self, summary: str) -> None:
        self._showing, self._quiet_until[summary] = False, time.monotonic() + _QUIET_SECONDS
