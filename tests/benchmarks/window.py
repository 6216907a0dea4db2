"""Times the real window on one campaign file, from each key to its repaint. Prints JSON."""

import itertools
import json
import sys
import time
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from engine.core.referee import DiceMode
from engine.state.character import Kind
from gui import runtime
from gui.app import build_window
from gui.background import is_busy
from gui.warm_up import WarmUp
from gui.widgets.fields import Field
from gui.widgets.focus import tab_stops
from tests.benchmarks.campaigns import write_roster
from tests.benchmarks.figures import peak_megabytes
from tests.gui.driver import Driver, settle

REPEATS = 20


def milliseconds(act, *arguments):
    start = time.perf_counter()
    act(*arguments)
    return (time.perf_counter() - start) * 1000


class Bench:
    def __init__(self, path):
        self.manager = build_window(path.parent / "data", path)
        self.window, self.session = self.manager.window, self.manager.session
        self.window.resize(1366, 768)
        self.window.show()
        self.window.activateWindow()
        settle()
        runtime.after_start()
        self.app = Driver(self.window)
        self.keys, self.once, self.slow = {}, {}, {}

    def time(self, name, act, *arguments):
        self.keys.setdefault(name, []).append(milliseconds(act, *arguments))

    def open(self, *titles):
        for title in titles:
            self.app.turn_to(title)

    def longest_stall(self, seconds=0.5):
        """The longest gap between ticks, for this long and until nothing is being worked out."""
        loop, ticks = QEventLoop(), [time.perf_counter()]
        timer = QTimer(timerType=Qt.TimerType.PreciseTimer, interval=1)
        timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
        timer.start()
        longest = 0
        while not longest or is_busy(self.window):
            ticks[:] = [time.perf_counter()]
            QTimer.singleShot(round(seconds * 1000), loop.quit)
            loop.exec()
            ticks.append(time.perf_counter())
            longest = max(longest, *(b - a for a, b in itertools.pairwise(ticks)))
        return longest * 1000

    def in_a_hurry(self):
        """Each tab at once after the start, before it has been built ahead."""
        times = [milliseconds(self.app.press, f"Ctrl+{number}") for number in range(2, 6)]
        self.slow["A tab opened straight after the start, at worst"] = max(times)

    def pages(self):
        """On every page: coming to it, another character, an edit and its undo."""
        app = self.app
        stalls = []
        while not self.window.findChild(WarmUp).finished:
            stalls.append(self.longest_stall())
        # It is the last thing to be loaded.
        self.once["Stall while pyqtgraph loads"] = stalls.pop()
        self.once["Stall while pages are built ahead"] = max(stalls)
        visits = app.every_page()
        while True:
            start = time.perf_counter()
            if (page := next(visits, None)) is None:
                break
            self.keys.setdefault("First visit to a page", []).append(
                (time.perf_counter() - start) * 1000
            )
            stall = self.longest_stall(0.3)
            self.once["Stall while charts are drawn"] = max(
                stall, self.once.get("Stall while charts are drawn", 0)
            )
            self._on_page(" › ".join(page))

    def _on_page(self, name):
        app = self.app
        tab = f"Ctrl+{self.window.tabs.bar.currentIndex() + 1}"
        for _ in range(REPEATS // 4):
            app.press("Ctrl+3" if tab == "Ctrl+2" else "Ctrl+2")
            self.time(f"Tab switch: {name}", app.press, tab)
        self.window.sidebar.party.setFocus()
        for key in ("Down", "Up") * (REPEATS // 4):
            self.time(f"Character switch: {name}", app.press, key)
        self.session.select(app.campaign.characters[0].id)
        fields = [w for w in tab_stops(self.window.tabs) if isinstance(w, Field)]
        if field := next((each for each in reversed(fields) if hasattr(each, "step")), None):
            before = app.campaign
            field.setFocus()
            for key in ("Up", "Down") * (REPEATS // 4):
                self.time(f"Edit: {name}", app.press, key)
            while app.campaign is not before and self.session.history.canUndo():
                self.session.undo()

    def typing(self, name, text):
        for _ in range(2):
            for letter in text:
                self.time(name, self.app.type, letter)
            for _ in text:
                self.time(name, self.app.press, "Backspace")

    def searches(self):
        app = self.app
        app.press("Ctrl+F")
        self.typing("Search: roster", "tamsin")
        app.turn_to("Sting")
        app.find("Name").setFocus()
        self.typing("Edit: name", " the bold")
        self.open("Crafting", "Price list")
        settle()
        app.find("Search the prices").setFocus()
        self.typing("Search: prices", "lantern")
        for name, key, text in (
            ("Search: journal", "Ctrl+J", "bandit beats"),
            ("Search: rules", "F1", "lasting"),
            ("Search: command bar", "Ctrl+K", "tamsin open locks"),
        ):
            app.press(key)
            self.longest_stall(0.1)
            self.typing(name, text)
            app.press("Escape")
            self.longest_stall(0.1)
            self.window.activateWindow()
            self.longest_stall(0.1)

    def roll_and_undo(self, name, *keys):
        app, before = self.app, self.app.campaign
        for _ in range(2 * REPEATS):
            app.press(*keys[:-1])
            self.time(name, app.press, keys[-1])
            assert app.campaign is not before, f"{name}: {app.problem}"
            while app.campaign is not before:
                self.time("Undo", app.press, "Ctrl+Z")

    def rounds(self):
        self.session.dice_mode = DiceMode.ROLLED
        self.open("Melee", "Fight")
        self.roll_and_undo("Roll: melee round", "F6")

    def unbroken_rounds(self):
        """A round stops at a player's wound. With no player in it, every blow lands at once."""
        before = self.app.campaign
        characters = tuple(
            replace(each, kind=Kind.NPC) if each.kind is Kind.PLAYER else each
            for each in before.characters
        )
        self.session.edit("No players", lambda now: replace(now, characters=characters))
        self.roll_and_undo("Roll: melee round without a choice", "F6")
        self.session.undo()

    def first_save(self):
        """The first save encodes the whole journal, and later ones only its new page."""
        self.app.press("Ctrl+M", "X", "Return")
        self.longest_stall(3)

    def rolls(self):
        app = self.app
        self.session.dice_mode = DiceMode.ROLLED
        self.rounds()
        self.unbroken_rounds()
        self.roll_and_undo("Roll: skill test", "Ctrl+T", "Return")
        self.roll_and_undo("Roll: proficiency", "Ctrl+G", "Return")
        self.roll_and_undo("Roll: thief skill", "F8", "O")
        self.open("Climbing")
        settle()
        app.turn_to("Party")
        self.roll_and_undo("Roll: party climb", "Ctrl+L")
        self.open("Crafting", "Projects")
        settle()
        app.table("Projects").click("Two-handed sword")
        self.roll_and_undo("Roll: week of crafting", "F9")
        self.roll_and_undo("Roll: downtime", "Ctrl+Shift+D", "7", "Return")
        for page, button in (
            ("Performance", "Perform"),
            ("Skiing", "Roll"),
            ("Jumps", "Jump"),
            ("Chase", "Run the chase"),
        ):
            self.session.select("sample-piers" if page == "Performance" else "sample-tamsin")
            self.open("Checks", page)
            settle()
            app.find(button).setFocus()
            self.roll_and_undo(f"Roll: {page.lower()}", "Space")
        self.roll_and_undo("Roll: rest", "Ctrl+R", "3", "Return")
        self.session.dice_mode = DiceMode.TYPED
        app.press("F5")
        for _ in range(6):
            app.type(7)
            self.time("Roll: typed die", app.press, "Return")
        while app.campaign.fight.mid_round:
            self.session.undo()
        self.session.dice_mode = DiceMode.MIXED

    def stalls(self):
        for name, *titles in (
            ("Stall while autosaving", "Character"),
            ("Stall while forecasting", "Melee", "Odds"),
        ):
            self.open(*titles)
            self.longest_stall()
            self.app.press("Ctrl+D")
            self.app.answer(1)
            if self.app.prompt:
                self.app.press("1")
            self.once[name] = self.longest_stall(1)

    def paper(self):
        """Work that is done once in a while, and has no target."""
        from gui.files.exchange.importing import import_files

        app = self.app
        self.session.select("sample-tamsin")
        self.open("Character")
        self.slow["Print preview of a sheet"] = milliseconds(app.press, "Ctrl+P")
        self.longest_stall(0.1)
        app.press("Escape")
        roster = write_roster(self.manager.path.with_name("roster.csv"))
        before = len(app.campaign.characters)
        import_files(self.window, [roster])
        self.slow["Stall while reading 10,000 rows"] = self.longest_stall(2)
        self.slow["Adding 10,000 rows"] = milliseconds(app.press, "Return")
        assert len(app.campaign.characters) == before + 10_000

    def a_thousand_actions(self):
        """Rounds of the whole fight, wounds, checks, climbs, crafting and notes, over and over."""
        app, session, start = self.app, self.session, self.app.campaign
        session.dice_mode = DiceMode.ROLLED
        made = []
        session.changed.connect(lambda: made.append(None))
        night = (
            ["F6"],
            ["Ctrl+T", "Return"],
            ["Ctrl+G", "Return"],
            ["F8", "O"],
            ["Ctrl+L"],
            ["F9"],
        )
        while len(made) < 1000:
            for keys in (*night, ["Ctrl+M", "X", "Return"]):
                app.press(*keys)
                session.cancel()
                if len(made) % 50 == 0:
                    # A pause, in which forecasts, charts and saves catch up.
                    self.longest_stall(0.4)
                for _ in range(3):
                    if app.campaign.wounds:
                        app.press("F5", "1")
                        session.cancel()
            # The same sheets for the next night, and the journal so far.
            session.edit("Again", lambda now: replace(start, journal=now.journal))
        self.manager.autosave.flush()
        self.once["Peak MB"] = peak_megabytes()


def main(path, *parts):
    runtime.before_start()
    QApplication([sys.argv[0], "-style", "fusion"])
    bench = Bench(Path(path))
    for part in parts:
        getattr(bench, part)()
    bench.manager.release()
    print(json.dumps({"keys": bench.keys, "once": bench.once, "slow": bench.slow}))


if __name__ == "__main__":
    main(*sys.argv[1:])
