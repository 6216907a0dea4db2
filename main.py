"""The `oakheart` command. Qt is loaded only once a window is certain."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from engine.version import __version__
from gui import runtime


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
        help="print what a campaign or any file to import holds, as JSON, with no window",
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

    from engine.core.errors import Invalid
    from engine.exchange.describe import describe

    try:
        contents = describe(path)
    except Invalid as error:
        sys.exit(f"{path}: {error}")
    # JSON is UTF-8, whatever the terminal's encoding. A windowed program has no stdout.
    if sys.stdout:
        text = json.dumps(contents, indent=2, ensure_ascii=False) + "\n"
        with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as output:
            output.write(text.encode(errors="replace"))
    return 0


def _usual_data_dir() -> Path:
    from platformdirs import user_data_path

    return user_data_path("Oakheart", appauthor=False)


def _load_engine() -> None:
    """Before Qt, since PySide reads the source of every module that is imported after it."""
    import engine.action
    import engine.party.harm
    import engine.storage.campaign_file  # noqa: F401


def _load_qt() -> None:
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        from gui.system_libraries import missing_libraries_advice

        sys.exit(missing_libraries_advice() or f"Qt could not be loaded: {error}")


def main() -> int:
    options = _parser().parse_args()
    if options.check:
        return _check(options.check)
    runtime.before_start()
    _load_engine()
    _load_qt()
    from gui import app

    data_dir, path = options.data_dir or _usual_data_dir(), options.campaign
    if options.screenshots:
        return app.run_for_screenshots(data_dir, path, options.screenshots, demo=options.demo)
    return app.run(data_dir, path, demo=options.demo)


if __name__ == "__main__":
    sys.exit(main())
