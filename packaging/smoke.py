"""Run an installed Oakheart as a user would, and fail unless it does what the source does.

With no argument, it takes what build.py left in dist/. On Linux, run it under xvfb-run.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
from numpy.typing import NDArray
from pypdf import PdfReader
from PySide6.QtGui import QImage

from gui.theme import DARK, LIGHT
from product import APPLICATION, NAME, PROGRAM, ROOT, VERSION, WORK, release_file

PICTURES = WORK / "screenshots"
_TABS = ("character", "melee", "checks", "climbing", "crafting")
_SERIES = [int(colour[1:], 16) for colour in LIGHT.series + DARK.series]
# Two runs differ in a caret, or in the last digits of a simulated chance.
_SHARE_THAT_MAY_DIFFER = 0.02


class Program:
    """Runs in a folder of its own, with nothing on the path and no sign of any Python."""

    def __init__(self, command: list[str | Path], folder: Path) -> None:
        self._command, self.folder = command, folder
        self.data = folder / "data"
        folder.mkdir()
        hidden = ("PYTHON", "QT_", "VIRTUAL_ENV", "LD_LIBRARY_PATH")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
        self._environment = {**kept, "PATH": str(folder), "HOME": str(folder)}

    def run(self, *arguments: str | Path) -> str:
        done = subprocess.run(
            [*self._command, *arguments],
            cwd=self.folder,
            env=self._environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=600,
        )
        failed = done.returncode != 0 or "Traceback" in done.stderr
        expect(not failed, f"{arguments} ended with {done.returncode}:\n{done.stderr}")
        return done.stdout

    def pictures(self, name: str, *arguments: str | Path) -> Path:
        self.run(*arguments, "--data-dir", self.data, "--screenshots", name)
        for log in self.data.rglob("*.log"):
            text = log.read_text("utf-8")
            expect("Traceback" not in text, f"The log has an error:\n{text}")
        return self.folder / name

    def start(self) -> subprocess.Popen[bytes]:
        command = [*self._command, "--data-dir", self.data]
        return subprocess.Popen(command, cwd=self.folder, env=self._environment)

    def check(self, path: Path) -> Any:
        return json.loads(self.run("--check", path))


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(otherwise)


def unpack(folder: Path) -> Path:
    if sys.platform == "linux":
        subprocess.run(["tar", "-xf", release_file("linux", ".tar.xz"), "-C", folder], check=True)
    elif sys.platform == "win32":
        shutil.unpack_archive(release_file("windows", ".zip"), folder)
    else:
        shutil.copytree(APPLICATION, folder / APPLICATION.name, symlinks=True)
    inside = {"darwin": f"Contents/MacOS/{PROGRAM}", "win32": f"{PROGRAM}.exe"}
    return folder / APPLICATION.name / inside.get(sys.platform, PROGRAM)


def pixels(path: Path) -> NDArray[np.uint32]:
    image = QImage(str(path)).convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32) & np.uint32(0xFFFFFF)


def compare_pictures(drawn: Path, wanted: Path) -> int:
    """Returns how many of them have a chart."""
    names = sorted(path.name for path in drawn.iterdir())
    expect(names == sorted(path.name for path in wanted.iterdir()), f"Only {names} were drawn.")
    expect({f"{tab}.png" for tab in _TABS} <= set(names), f"A tab is missing from {names}.")
    charts = 0
    for name in names:
        ours, theirs = pixels(drawn / name), pixels(wanted / name)
        same = len(ours) == len(theirs) and np.mean(ours != theirs) <= _SHARE_THAT_MAY_DIFFER
        expect(same, f"{name} differs from what the source draws. See {PICTURES}.")
        ink, wanted_ink = (int(np.isin(picture, _SERIES).sum()) for picture in (ours, theirs))
        expect(ink >= 0.9 * wanted_ink, f"{name} lacks a chart. See {PICTURES}.")
        charts += ink > 100
    expect(charts, "No chart was drawn.")
    return charts


def check_tabs(program: Program, source: Program) -> None:
    shutil.rmtree(PICTURES, ignore_errors=True)
    drawn = shutil.copytree(program.pictures("demo", "--demo"), PICTURES / "installed")
    wanted = shutil.copytree(source.pictures("demo", "--demo"), PICTURES / "source")
    charts = compare_pictures(drawn, wanted)
    print(f"{len(list(drawn.iterdir()))} pages are drawn as from source, {charts} with charts.")


def check_campaign(program: Program) -> None:
    """The sample, which the first run saved, opens again with nothing on the command line."""
    [saved] = (program.data / "campaigns").glob("*.json")
    records = program.check(saved)["records"]
    sample = program.check(ROOT / "resources/sample_campaign.json")["records"]
    expect(records and records == sample, "The saved campaign lacks the sample's characters.")
    reopened = program.pictures("reopened")
    expect([*saved.parent.glob("*.json")] == [saved], "The campaign was made anew, not reopened.")
    compare_pictures(reopened, PICTURES / "source")
    print(f"A campaign of {len(records)} characters is saved and reopened.")


def check_spreadsheets(program: Program) -> None:
    workbook = openpyxl.Workbook()
    for row in (("Item", "Price"), ("Épée", "2 gp"), ("Rope", "5 sp")):
        workbook.worksheets[0].append(row)
    workbook.save(program.folder / "prices.xlsx")
    (program.folder / "prices.csv").write_text("Item,Price\nÉpée,2 gp\nRope,5 sp\n", "cp1252")
    for name in ("prices.xlsx", "prices.csv"):
        records = program.check(program.folder / name)["records"]
        prices = {record["name"]: record["price_cp"] for record in records}
        expect(prices == {"Épée": 200, "Rope": 50}, f"{name} was read as {prices}.")
    print("A workbook and a CSV file are read.")


def check_pdf(program: Program) -> None:
    """By real keys, since only the window can print."""
    process = program.start()

    def press(key: str, title: str) -> None:
        window = ["search", "--sync", "--all", "--onlyvisible", "--pid", str(process.pid)]
        focus = ["--name", title, "windowfocus", "--sync", "sleep", "1"]
        subprocess.run(["xdotool", *window, *focus], check=True, timeout=60)
        subprocess.run(["xdotool", "key", key], check=True, timeout=60)

    try:
        press("ctrl+p", f"{NAME}$")
        press("Return", "^Print")
        press("Return", "^Export")
        deadline = time.monotonic() + 60
        while not (saved := [*program.folder.glob("*.pdf")]) and time.monotonic() < deadline:
            time.sleep(0.1)
    finally:
        process.terminate()
        process.wait()
    expect(saved and "Armour" in PdfReader(saved[0]).pages[0].extract_text(), "No PDF was saved.")
    print("A character sheet is saved as a PDF.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", type=Path, help="an installed oakheart command")
    given = parser.parse_args().program
    with tempfile.TemporaryDirectory(prefix="Zoë's Борис 李 ") as temporary:
        folder = Path(temporary)
        program = Program([given.absolute() if given else unpack(folder)], folder / "installed")
        version = program.run("--version").strip()
        expect(version == f"{NAME} {VERSION}", f"The version is given as {version!r}.")
        check_tabs(program, Program([sys.executable, ROOT / "main.py"], folder / "source"))
        check_campaign(program)
        check_spreadsheets(program)
        if sys.platform == "linux":
            check_pdf(program)


if __name__ == "__main__":
    main()
