"""The version resource of the exe, and the Inno Setup installer."""

import subprocess
from pathlib import Path

from product import APPLICATION, NAME, PACKAGING, PROGRAM, VERSION, WORK, release_file

TOOLS = ("iscc",)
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
    setup = release_file("windows", "-setup.exe")
    values = {
        "Version": VERSION,
        "Application": APPLICATION,
        "Icon": WORK / "oakheart.ico",
        "Level": "fast" if quick else "max",
    }
    options = [f"/D{name}={value}" for name, value in values.items()]
    options += ["/Q", f"/O{setup.parent}", f"/F{setup.stem}"]
    subprocess.run(["iscc", *options, PACKAGING / "oakheart.iss"], check=True)
    return [setup]
