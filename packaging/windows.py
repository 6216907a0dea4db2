"""The version resource of the exe, the installer and the portable zip."""

import shutil
import subprocess
import sys
from pathlib import Path

from product import DIST, NAME, PACKAGING, PROGRAM, VERSION, release_file

TOOLS = ("makensis",)
SETUP = release_file("windows", "-setup.exe")
LARGEST_INSTALLER = 35_000_000
_US_ENGLISH, _UNICODE = 0x0409, 0x04B0


def version_resource() -> object:
    # This module needs packages that PyInstaller installs only on Windows.
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    fields = {
        # Windows shows the description as the program's name.
        "FileDescription": NAME,
        "FileVersion": VERSION,
        "OriginalFilename": f"{PROGRAM}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    strings = [info.StringStruct(name, value) for name, value in fields.items()]
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            info.StringFileInfo([info.StringTable(f"{_US_ENGLISH:04X}{_UNICODE:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [_US_ENGLISH, _UNICODE])]),
        ],
    )


def installers(*, quick: bool) -> list[Path]:
    options = ["-V2", "-WX", *["-DQUICK"] * quick]
    subprocess.run(["makensis", *options, PACKAGING / "oakheart.nsi"], check=True)
    if not quick:
        check_size()
    return [SETUP, portable_zip()]


def check_size() -> None:
    if SETUP.stat().st_size > LARGEST_INSTALLER:
        sys.exit(f"{SETUP.name} is over {LARGEST_INSTALLER / 1e6:.0f} MB. Trim contents.py.")


def portable_zip() -> Path:
    return Path(shutil.make_archive(str(release_file("windows", "")), "zip", DIST, PROGRAM))
