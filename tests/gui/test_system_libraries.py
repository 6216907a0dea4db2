import ctypes
import shutil
import sys

import pytest

from gui.system_libraries import missing_libraries_advice


@pytest.fixture
def advice(monkeypatch):
    """The advice on a Linux with this installer, which lacks these libraries."""

    def advise(installer, missing, **environment):
        def load(library):
            if library.startswith(missing):
                raise OSError(library)

        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", "linux")
            patch.setattr(ctypes, "CDLL", load)
            patch.setattr(shutil, "which", lambda name: name == installer)
            for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY"):
                patch.setenv(name, environment.get(name, ""))
            return missing_libraries_advice()

    return advise


@pytest.mark.parametrize(
    ("installer", "line"),
    [
        ("apt-get", "\nsudo apt-get install libgl1 libegl1 libxcb-cursor0"),
        ("dnf", "\nsudo dnf install libglvnd-glx libglvnd-egl xcb-util-cursor"),
        ("pacman", "\nsudo pacman -S libglvnd xcb-util-cursor"),
        ("another", ": libGL.so.1, libEGL.so.1, libxcb-cursor.so.0"),
    ],
)
def test_one_line_installs_what_is_missing(advice, installer, line):
    assert advice(installer, ("libGL", "libEGL", "libxcb-cursor")).endswith(line)


def test_only_the_display_system_in_use_counts(advice):
    missing = ("libxcb-cursor", "libwayland-cursor")
    assert advice("apt-get", missing, WAYLAND_DISPLAY="wayland-0").endswith("l libwayland-cursor0")
    assert advice("apt-get", missing, QT_QPA_PLATFORM="offscreen:configfile=screen.json") == ""
    assert advice("apt-get", ()) == ""
