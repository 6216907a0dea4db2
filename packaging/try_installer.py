"""Install, upgrade and remove the Windows build, and fail unless the campaigns are kept.

It installs for the real user and writes to their data folder, so it is for build machines.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_data_path, user_desktop_path

from product import APPLICATION, NAME, VERSION
from smoke import expect
from windows import SETUP

_KEY = rf"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\{NAME}"
_DATA = user_data_path(NAME, appauthor=False)
_FOLDER = _DATA.parent / "Programs" / NAME
_PROGRAM, _UNINSTALLER = _FOLDER / f"{NAME}.exe", _FOLDER / "Uninstall.exe"
_MENU_ENTRY = user_data_path(roaming=True) / f"Microsoft/Windows/Start Menu/Programs/{NAME}.lnk"
_DESKTOP_ICON = user_desktop_path() / f"{NAME}.lnk"
_STILL_RUNNING = 2
_PATIENCE_SECONDS = 300


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, timeout=_PATIENCE_SECONDS)


def wait_until(holds: Callable[[], object], otherwise: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not holds():
        expect(time.monotonic() < deadline, otherwise)
        time.sleep(0.2)


def files_in(folder: Path) -> dict[Path, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file() and path != _UNINSTALLER)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def listing_in_settings() -> str:
    return subprocess.run(["reg", "query", _KEY], capture_output=True, text=True).stdout


def install() -> None:
    run(SETUP, "/S")
    expect(files_in(_FOLDER) == files_in(APPLICATION), "The installed files are not the build's.")
    expect(_MENU_ENTRY.exists(), "There is no Start menu entry.")
    expect(not _DESKTOP_ICON.exists(), "There is a desktop icon that nobody asked for.")
    expect(VERSION in listing_in_settings(), "Settings does not list this version.")
    with tempfile.TemporaryDirectory() as pictures:
        run(_PROGRAM, "--demo", "--screenshots", pictures)
    expect([*_DATA.glob("campaigns/*.json")], "The installed program saved no campaign.")
    print("It installs, runs and saves a campaign.")


def refuse_while_running() -> None:
    process = subprocess.Popen([_PROGRAM])
    try:
        wait_until(lambda: [*_DATA.glob("campaigns/*.lock")], "The campaign was not reopened.")
        status = subprocess.call([SETUP, "/S"], timeout=_PATIENCE_SECONDS)
    finally:
        process.kill()
        process.wait()
    expect(status == _STILL_RUNNING, f"Over a running Oakheart, the installer ended with {status}.")
    expect(files_in(_FOLDER) == files_in(APPLICATION), "A running Oakheart lost files.")
    print("It leaves a running Oakheart alone.")


def upgrade() -> None:
    (_FOLDER / "_internal" / "of an older version.dll").touch()
    run(SETUP, "/S", "/DESKTOP")
    expect(files_in(_FOLDER) == files_in(APPLICATION), "The upgrade mixed two versions.")
    expect(_DESKTOP_ICON.exists(), "There is no desktop icon.")
    print("It upgrades over itself.")


def remove() -> None:
    beside = _FOLDER / "A campaign kept beside the program.json"
    beside.write_text("{}")
    # The uninstaller returns at once, and goes on in a copy of itself.
    run(_UNINSTALLER, "/S")
    wait_until(lambda: NAME not in listing_in_settings(), "Settings still lists Oakheart.")
    left = [*_FOLDER.iterdir(), *(path for path in (_MENU_ENTRY, _DESKTOP_ICON) if path.exists())]
    expect(left == [beside], f"Removing left {left}, and should leave only {beside}.")
    beside.unlink()
    _FOLDER.rmdir()
    print("It is removed.")


def main() -> None:
    if _FOLDER.exists():
        sys.exit(f"This would remove the Oakheart in {_FOLDER}. Remove it yourself first.")
    install()
    refuse_while_running()
    kept = files_in(_DATA)
    upgrade()
    remove()
    expect(files_in(_DATA) == kept, "The data folder was changed.")
    print(f"All {len(kept)} files of the data folder are as they were.")


if __name__ == "__main__":
    main()
