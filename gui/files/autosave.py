"""Saving on a thread, shortly after every change, and watching for changes from outside."""

import sys
import threading
from collections.abc import Callable
from datetime import datetime
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engine.core.errors import Invalid
from engine.storage.backups import Reason
from engine.storage.campaign_file import CampaignFile
from engine.storage.reading import cause_of
from gui.background import start_thread
from gui.session import Session

SAVE_DELAY_MS = 300
WATCH_EVERY_MS = 1000
_FIRST_BACKUP_MS = 700


class Autosave(QObject):
    """`problem` is why the last save failed, and is empty once one has worked."""

    reported = Signal()
    took_outside_version = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.file: CampaignFile | None = None
        self.problem = ""
        self._thread: threading.Thread | None = None
        self._error: Exception | None = None
        self._soon = QTimer(self, singleShot=True, interval=SAVE_DELAY_MS)
        self._soon.timeout.connect(self._save_in_background)
        self._watch = QTimer(self, interval=WATCH_EVERY_MS)
        self._watch.timeout.connect(self.look_at_file)
        session.changed.connect(self._changed)

    @property
    def unsaved(self) -> bool:
        if self.file is None:
            return False
        return bool(self.problem) or self.file.saved is not self._session.campaign

    def follow(self, file: CampaignFile | None) -> None:
        """Save to this file from now on. Call it just before the session opens its campaign."""
        self._wait()
        self._soon.stop()
        self.file, self.problem = file, ""
        if file:
            self._watch.start()
            QTimer.singleShot(_FIRST_BACKUP_MS, self, self._back_up_as_opened)
        else:
            self._watch.stop()

    def flush(self) -> bool:
        """Save now, and say whether the file holds the campaign."""
        self._wait()
        self._soon.stop()
        if self.file and (self.unsaved or self._must_write_again(self.file)):
            self._attempt(self._saving(self.file))
            self._report()
        elif self.file:
            self.file.back_up_as_opened(datetime.now())
        return not self.problem

    def back_up(self, reason: Reason) -> bool:
        self._wait()
        return bool(self.file and self.file.back_up(self._session.campaign, reason, datetime.now()))

    def look_at_file(self) -> None:
        """Retry a failed save, or deal with a file that something else has changed."""
        file = self.file
        if file is None or self._thread or self._soon.isActive():
            return
        if self.unsaved or (file.has_settled() and self._must_write_again(file)):
            self._start(self._saving(file))

    def _must_write_again(self, file: CampaignFile) -> bool:
        """With nothing unsaved, a good version from outside is taken instead of written over."""
        if file.touched and file.take_outside_version(datetime.now()) and self.unsaved:
            self.took_outside_version.emit()
        return file.touched

    def _changed(self) -> None:
        if self.file and not self._soon.isActive():
            self._soon.start()
            self.reported.emit()

    def _save_in_background(self) -> None:
        if self.file and self.unsaved and not self._thread:
            self._start(self._saving(self.file))
        else:
            self.reported.emit()

    def _back_up_as_opened(self) -> None:
        if self.file and not self._thread and not self.problem:
            self._start(partial(self.file.back_up_as_opened, datetime.now()))

    def _saving(self, file: CampaignFile) -> Callable[[], None]:
        return partial(file.save, self._session.campaign, datetime.now())

    def _start(self, work: Callable[[], None]) -> None:
        self._thread = start_thread(partial(self._attempt, work), self, self._thread_finished)

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self._error = error
        else:
            self._error = None

    def _thread_finished(self) -> None:
        if self._thread and self._thread.is_alive():
            # A later one, since a flush has already waited for this one.
            return
        self._wait()
        if self.unsaved and not self.problem and not self._soon.isActive():
            self._save_in_background()

    def _wait(self) -> None:
        if self._thread:
            self._thread.join()
            self._thread = None
            self._report()

    def _report(self) -> None:
        error, before = self._error, self.problem
        if error is None or isinstance(error, OSError | Invalid):
            self.problem = cause_of(error) if error else ""
        else:
            self.problem = "Oakheart met an unexpected error."
            if self.problem != before:
                sys.excepthook(type(error), error, error.__traceback__)
        self.reported.emit()
