"""What the frozen application holds, out of all that PyInstaller finds."""

import re
import sys
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from product import ROOT

# pyqtgraph imports OpenGL, OpenGLWidgets and Test.
QT_MODULES = {
    *("Core", "DBus", "Gui", "PrintSupport", "Svg", "Widgets"),
    *("OpenGL", "OpenGLWidgets", "Test"),
    *("WaylandClient", "XcbQpa"),
}
_QT_PLUGINS = (
    "iconengines/*qsvgicon.*",
    "imageformats/*qgif.*",
    "imageformats/*qjpeg.*",
    "imageformats/*qsvg.*",
    "imageformats/*qwebp.*",
    "platforminputcontexts/libcompose*",
    "platforminputcontexts/libibus*",
    "platforms/*qcocoa.*",
    "platforms/*qoffscreen.*",
    "platforms/*qwayland.*",
    "platforms/*qwindows.*",
    "platforms/*qxcb.*",
    "platformthemes/*qxdgdesktopportal.*",
    "printsupport/*",
    "styles/*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/libxdg-shell.*",
)
_UNUSED_FILES = (
    *("PySide6/*translations/*", "*opengl32sw.dll", "pyqtgraph/colors/maps/*"),
    # Windows 10 always uses its own C library.
    *("ucrtbase.dll", "api-ms-win-*.dll"),
)

# Linux desktops often lack Qt's X11 helpers, and differ in their libffi. All else
# must be the system's own, to match its graphics drivers, fonts and printers. libxkbcommon-x11
# works only with the libxkbcommon of its own release.
_LINUX_LIBRARIES = re.compile(
    r"lib(xcb-(cursor|icccm|image|keysyms|randr|render|render-util|shape|shm|sync|util|xfixes|xkb)"
    r"|xkbcommon(-x11)?|python3[\d.]*|ffi)\.so"
)

UNUSED_MODULES = (
    # Readline is under the GPL, and Oakheart never uses the network.
    *("readline", "ssl", "_ssl", "_hashlib", "PySide6.QtNetwork"),
    # These would bring copies of libraries that the desktop's own libraries load too.
    *("bz2", "_bz2", "lzma", "_lzma", "_uuid"),
    *("curses", "sqlite3", "tkinter", "pydoc_data"),
    # Development tools that NumPy and pyqtgraph import if they find them.
    *("hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools", "typing_extensions"),
    *("numpy.f2py", "numpy.testing", "pyqtgraph.examples", "pyqtgraph.opengl"),
)
# These would run before every start, for features that Oakheart never uses.
UNUSED_HOOKS = [
    "pyi_rth_inspect",
    "pyi_rth_multiprocessing",
    "pyi_rth_pkgutil",
    "pyi_rth_pyqtgraph_multiprocess",
]
if sys.platform == "linux":
    # Qt finds its plugins unaided, and must not load before the check for system libraries.
    UNUSED_HOOKS.append("pyi_rth_pyside6")

# The parts of Qt that are not offered under the LGPL.
_GPL_ONLY = re.compile(
    "canvaspainter|charts|coap|datavisualization|graphs|grpc|httpserver|lottie|mqtt|networkauth"
    "|qmlcompiler|quick3d|quicktimeline|virtualkeyboard|wayland.*compositor|integration-server",
    re.IGNORECASE,
)


def own_files() -> list[tuple[str, str]]:
    """Each resource, with its folder in the application."""
    return [
        (str(path), str(path.parent.relative_to(ROOT)))
        for path in sorted((ROOT / "resources").rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]


def is_wanted(place: str, source: str) -> bool:
    """Whether to keep a file, given its place in the application and where it comes from."""
    place = PurePath(place).as_posix()
    if any(fnmatchcase(place, pattern) for pattern in _UNUSED_FILES):
        return False
    if plugin := re.match(r"PySide6/(?:Qt/)?plugins/(.+)", place):
        return any(fnmatchcase(plugin[1], pattern) for pattern in _QT_PLUGINS)
    if module := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:\.so|\.dll|\.framework|$)", place):
        return module[1] in QT_MODULES
    return not is_system_library(place, source) or bool(_LINUX_LIBRARIES.match(place))


def is_system_library(place: str, source: str) -> bool:
    # PyInstaller gives a link's target as a relative source.
    at_top = re.fullmatch(r"lib[^/]+\.so[\d.]*", place) and PurePath(source).is_absolute()
    return bool(at_top) and not Path(source).is_relative_to(sys.prefix)


def gpl_only_parts(places: Iterable[PurePath]) -> list[PurePath]:
    of_qt = (place for place in places if re.search("PySide6|Qt", str(place)))
    return [place for place in of_qt if _GPL_ONLY.search(str(place))]
