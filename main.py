"""The `oakheart` command. Qt is loaded only once a window is certain."""

import argparse
import gc
import os
import sys
from pathlib import Path

from engine.version import __version__


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="oakheart",
        description="Character and encounter manager for Sting and the Croi Duire house rules.",
    )
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "campaign",
        nargs="?",
        type=Path,
        metavar="CAMPAIGN.json",
        help="open this file and save to it; without it, the last campaign opens",
    )
    what.add_argument(
        "--demo",
        action="store_true",
        help="open a fresh copy of the sample campaign, saved in the data folder",
    )
    what.add_argument(
        "--check",
        type=Path,
        metavar="FILE",
        help="print what a campaign, character file or spreadsheet holds, as JSON, with no window",
    )
    parser.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        help="keep campaigns, backups, settings and the log in DIR",
    )
    parser.add_argument(
        "--screenshots",
        type=Path,
        metavar="DIR",
        help="show each tab with its charts, write DIR/<tab>.png and exit",
    )
    parser.add_argument("--version", action="version", version=f"Oakheart {__version__}")
    return parser


def _check(path: Path) -> int:
    import json

    from engine.errors import Invalid
    from engine.storage.reading import read_campaign

    try:
        campaign = read_campaign(path)
    except Invalid as error:
        sys.exit(f"{path}: {error}")
    import msgspec

    print(
        json.dumps(
            {"kind": "campaign", "records": msgspec.to_builtins(campaign.characters)}, indent=2
        )
    )
    return 0


def _why_no_window() -> str:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        return "Oakheart found no display. Start it from a desktop, or under xvfb-run."
    from gui.system_libraries import missing_libraries_advice

    return missing_libraries_advice()


def _usual_data_dir() -> Path:
    from platformdirs import user_data_path

    return user_data_path("Oakheart", appauthor=False)


def main() -> int:
    options = _parser().parse_args()
    if options.check:
        return _check(options.check)
    if problem := _why_no_window():
        sys.exit(problem)
    # Starting makes many objects and no garbage. The window turns collection on again.
    gc.disable()
    from gui import app

    data_dir, path = options.data_dir or _usual_data_dir(), options.campaign
    if options.screenshots:
        return app.run_for_screenshots(data_dir, path, options.screenshots, demo=options.demo)
    return app.run(data_dir, path, demo=options.demo)


if __name__ == "__main__":
    sys.exit(main())
