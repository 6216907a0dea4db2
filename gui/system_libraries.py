"""Qt aborts when a system library is missing, without saying which package holds it."""

import ctypes
import os
import re
import shutil
import sys

_INSTALLERS = ("apt-get install", "dnf install", "pacman -S")
# A library, then its package for each of the installers.
_ALWAYS = (
    ("libGL.so.1", "libgl1", "libglvnd-glx", "libglvnd"),
    ("libEGL.so.1", "libegl1", "libglvnd-egl", "libglvnd"),
    ("libglib-2.0.so.0", "libglib2.0-0", "glib2", "glib2"),
    ("libfontconfig.so.1", "libfontconfig1", "fontconfig", "fontconfig"),
    ("libdbus-1.so.3", "libdbus-1-3", "dbus-libs", "dbus"),
    ("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon", "libxkbcommon"),
)
_FOR_PLATFORM = {
    "xcb": (
        ("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
        ("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
        ("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
        ("libxcb-shape.so.0", "libxcb-shape0", "libxcb", "libxcb"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    ),
    "wayland": (
        ("libwayland-client.so.0", "libwayland-client0", "libwayland-client", "wayland"),
        ("libwayland-cursor.so.0", "libwayland-cursor0", "libwayland-cursor", "wayland"),
    ),
}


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
    platform = re.split("[:;-]", os.environ.get("QT_QPA_PLATFORM") or default)[0]
    missing = [row for row in (*_ALWAYS, *_FOR_PLATFORM.get(platform, ())) if not _loads(row[0])]
    if not missing:
        return ""
    for column, installer in enumerate(_INSTALLERS, 1):
        if shutil.which(installer.split()[0]):
            packages = " ".join(dict.fromkeys(row[column] for row in missing))
            return (
                "Oakheart needs some system libraries. Install them with:\n"
                f"sudo {installer} {packages}"
            )
    return "Oakheart needs these system libraries: " + ", ".join(row[0] for row in missing)
