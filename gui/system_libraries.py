"""Qt aborts when a system library is missing, so Linux is checked before Qt loads."""

import ctypes
import os
import sys

# Library, Debian package, Fedora package.
_ALWAYS = (
    ("libGL.so.1", "libgl1", "mesa-libGL"),
    ("libEGL.so.1", "libegl1", "mesa-libEGL"),
    ("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    ("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    ("libdbus-1.so.3", "libdbus-1-3", "dbus-libs"),
    ("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
)
_FOR_X11 = (
    ("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    ("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    ("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    ("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_libraries_advice() -> str:
    """The line that installs what is missing, or nothing."""
    if sys.platform != "linux":
        return ""
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    x11 = (os.environ.get("QT_QPA_PLATFORM") or default).startswith("xcb")
    missing = [row for row in (_ALWAYS + _FOR_X11 if x11 else _ALWAYS) if not _loads(row[0])]
    if not missing:
        return ""
    if os.access("/usr/bin/dnf", os.X_OK):
        command = "sudo dnf install " + " ".join(row[2] for row in missing)
    else:
        command = "sudo apt-get install " + " ".join(row[1] for row in missing)
    return f"Oakheart needs some system libraries. Install them with:\n{command}"
