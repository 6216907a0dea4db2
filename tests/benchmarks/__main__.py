"""Times Oakheart through its window, its command line and the packaged build. Needs Xvfb."""

import argparse
import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from statistics import mean, median, quantiles

from engine.format import codec
from tests.benchmarks import campaigns, odds
from tests.benchmarks.figures import at_most
from tests.benchmarks.pictures import with_portraits
from tests.benchmarks.x11 import own_display, seconds_to_window

ROOT = Path(__file__).parents[2]
PACKAGED = ROOT / "dist" / "oakheart" / "oakheart"
_BARE_CODE = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([]); window = QMainWindow(); window.resize(1366, 768); window.show(); app.exec()
"""
BARE_WINDOW = [sys.executable, "-c", _BARE_CODE]
FRAME_MS = 16
STARTS = 15
STALL_MS = 50
# These happen once after a start.
LOOSER_MS = {"First visit to a page": 2 * FRAME_MS, "Stall while pyqtgraph loads": 300}
# An answer's target is that of the first words that its name has.
ANSWER_TARGETS = {
    "first figures": 1,
    "after a change": 1,
    "Odds page": 3,
    "Encounters page": 3,
    "first chart": 3,
    "page": 0.5,
}


def programs():
    packaged = {"packaged": [PACKAGED]} if PACKAGED.exists() else {}
    return {"source": [sys.executable, ROOT / "main.py"], **packaged}


def starts(files):
    """Each start is set against the bare ones on either side of it, as machines drift in speed."""
    bare, ratios = [seconds_to_window(BARE_WINDOW)], {}
    for _, (kind, program), (size, path) in product(
        range(STARTS), programs().items(), files.items()
    ):
        taken = seconds_to_window([*program, path, "--data-dir", path.parent / "start"])
        bare.append(seconds_to_window(BARE_WINDOW))
        ratios.setdefault((kind, size), []).append(taken / mean(bare[-2:]))
    times = {key: median(each) for key, each in ratios.items()}
    yield at_most("Start, bare window: ms", median(bare) * 1000)
    for (kind, size), ratio in times.items():
        target = {"sample": 2.4, "large": 3}.get(size)
        yield at_most(f"Start, {kind}, {size}: times a bare window", ratio, target)
    if "packaged" in programs():
        ratio = times["packaged", "sample"] / times["source", "sample"]
        yield at_most("Start, packaged over source", ratio, 1)
    yield at_most("Growth of the start", times["source", "tenfold"] / times["source", "large"], 10)


def command_line(files):
    sheet = campaigns.write_roster(files["sample"].with_name("roster.csv"))
    runs = {f"--check, {size}": ["--check", path] for size, path in files.items()}
    runs |= {"--check, 10,000 rows": ["--check", sheet], "--version": ["--version"]}
    for kind, program in programs().items():
        for name, arguments in runs.items():
            times = []
            for _ in range(3):
                start = time.perf_counter()
                subprocess.run([*program, *arguments], check=True, stdout=subprocess.DEVNULL)
                times.append((time.perf_counter() - start) * 1000)
            yield at_most(f"{name}, {kind}: ms", median(times))


def in_window(path, *parts, module="window"):
    """On a copy, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / path.name
        copy.write_bytes(path.read_bytes())
        command = [sys.executable, "-m", f"tests.benchmarks.{module}", copy, *parts]
        return json.loads(subprocess.check_output(command, cwd=ROOT))


def percentile_95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def by_feature(keys):
    """The switches and edits of all pages are one figure each; the rest stay apart."""
    features = {}
    for name, times in keys.items():
        kind = name.partition(":")[0]
        features.setdefault(
            name if kind in ("Search", "Roll", "Typing", "Crowd") else kind, []
        ).extend(times)
    return features


def window(files):
    parts = "pages searches rolls sheets_and_scenes stat_blocks hurt_climbers stalls paper"
    runs = {size: in_window(path, *parts.split()) for size, path in files.items()}
    for size, run in runs.items():
        bound = size != "tenfold"
        for name, times in by_feature(run["keys"]).items():
            target = LOOSER_MS.get(name, FRAME_MS) if bound else None
            yield at_most(f"{name}, {size}: ms, 95th percentile", percentile_95(times), target)
        for name, stall in run["once"].items():
            target = LOOSER_MS.get(name, STALL_MS) if bound else None
            yield at_most(f"{name}, {size}: ms", stall, target)
        for name, taken in (in_window(files[size], "in_a_hurry")["slow"] | run["slow"]).items():
            yield at_most(f"{name}, {size}: ms", taken)
    large, tenfold = (by_feature(runs[size]["keys"]) for size in ("large", "tenfold"))
    growth = {name: median(tenfold[name]) / median(times) for name, times in large.items()}
    worst = max(growth, key=growth.get)
    yield at_most(f"Growth at ten times the data, at worst ({worst})", growth[worst], 10)


def answers(files):
    """As multiples of the bare window's start, timed just before and after."""
    for size in ("sample", "large"):
        bare = [seconds_to_window(BARE_WINDOW) for _ in range(5)]
        keys = in_window(files[size], "other_pages", "forecasts", module="answers")["keys"]
        keys["first chart of a run"] = [
            in_window(files[size], "first_chart", module="answers")["slow"]["First chart"]
            for _ in range(3)
        ]
        bare += [seconds_to_window(BARE_WINDOW) for _ in range(5)]
        times = {name: median(each) / 1000 / median(bare) for name, each in keys.items()}
        pages = {name: times.pop(name) for name in keys if name.startswith("page: ")}
        worst = max(pages, key=pages.get)
        times |= {"other pages, median": median(pages.values()), f"the worst {worst}": pages[worst]}
        for name, ratio in times.items():
            target = next(most for words, most in ANSWER_TARGETS.items() if words in name)
            name = f"Answer: {name}, {size}: times a bare window"
            yield at_most(name, ratio, target if size == "sample" else None)


def memory(files):
    path = files["large"].with_name("portraits.json")
    path.write_bytes(codec.encode(with_portraits(codec.decode(files["large"].read_bytes()))))
    peak = in_window(path, "pages", "a_thousand_actions")["once"]["Peak MB"]
    yield at_most("Memory after every page and 1,000 actions, large, 50 portraits: MB", peak, 300)


def journal_length(files):
    campaign, times = codec.decode(files["large"].read_bytes()), {}
    for entries in (100, 100_000):
        path = files["large"].with_name(f"{entries}.json")
        path.write_bytes(codec.encode(campaigns.with_entries(campaign, entries)))
        times[path] = []
    for path in [*times] * 3:
        times[path] += in_window(path, "first_save", "rounds")["keys"]["Roll: melee round"]
    short, long = map(median, times.values())
    # A cost that followed the journal would show as hundreds; the rest is noise.
    yield at_most("A round with 100,000 entries over one with 100", long / short, 1.25)


PARTS = {
    "start": starts,
    "command": command_line,
    "window": window,
    "answers": answers,
    "memory": memory,
    "journal": journal_length,
    "odds": lambda _: odds.measure(),
}


def measure(parts):
    # An installed program has its bytecode, whatever this shell says about writing any.
    for folder in (ROOT / "engine", ROOT / "gui", ROOT / "resources"):
        compileall.compile_dir(folder, quiet=1)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder, own_display() as display:
        os.environ.update(DISPLAY=display, QT_QPA_PLATFORM="xcb", OPENBLAS_NUM_THREADS="1")
        made = {
            "sample": campaigns.sample(),
            "large": campaigns.large(),
            "tenfold": campaigns.large(10),
        }
        files = {size: Path(folder) / f"{size}.json" for size in made}
        for size, path in files.items():
            path.write_bytes(codec.encode(made.pop(size)))
        for part in parts:
            yield from PARTS[part](files)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print a list of the figures")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=list(PARTS))
    options = parser.parse_args()
    if options.json:
        print(json.dumps(list(measure(options.only)), indent=2))
        return
    for figure in measure(options.only):
        verdict = {True: "met", False: "MISSED", None: ""}[figure["met"]]
        line = f"{figure['name']:76} {figure['value']:9} {figure['target'] or '':>5} {verdict}"
        print(line.rstrip(), flush=True)


if __name__ == "__main__":
    main()
