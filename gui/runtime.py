"""All tuning of the process. docs/performance.md has the measurements behind it."""

import gc
import os
import sys

_USUAL_INTERVAL = sys.getswitchinterval()
_QUICK_INTERVAL = 0.00005


def before_start() -> None:
    # NumPy would start a thread for each core, for matrices that are far too small to need them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting makes many objects and no garbage.
    gc.disable()


def after_start() -> None:
    # What the start has built stays for good, so no collection need ever walk through it.
    gc.freeze()
    # A large round makes thousands of records and no garbage.
    gc.set_threshold(20_000)
    gc.enable()


def while_threads_work() -> None:
    # A collection on a worker's thread would destroy Qt's objects there, and crash.
    gc.disable()
    # The window waits one interval at each of Qt's calls into Python, hundreds of times a repaint.
    sys.setswitchinterval(_QUICK_INTERVAL)


def after_threads() -> None:
    sys.setswitchinterval(_USUAL_INTERVAL)
    gc.enable()
