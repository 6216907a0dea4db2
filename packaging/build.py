"""Build the application and its installers for this system, in dist/."""

import argparse
import os
import shutil
import sys

import PyInstaller.__main__

import contents
import linux
import macos
import windows
from product import APPLICATION, DIST, PACKAGING, ROOT, WORK


def freeze() -> None:
    for folder in (WORK, DIST):
        if folder.exists():
            shutil.rmtree(folder)
    # Unpacking modules slows every start, and the installers compress them better anyway.
    os.environ["PYINSTALLER_ZLIB_COMPRESSION_LEVEL"] = "0"
    spec = PACKAGING / "oakheart.spec"
    PyInstaller.__main__.run(
        [str(spec), f"--workpath={WORK}", f"--distpath={DIST}", "--log-level=WARN"]
    )
    places = (path.relative_to(APPLICATION) for path in APPLICATION.rglob("*"))
    if parts := contents.gpl_only_parts(places):
        sys.exit("These parts of Qt are under the GPL only:\n" + "\n".join(map(str, parts)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="compress less, for a trial build")
    quick = parser.parse_args().quick
    system = {"linux": linux, "win32": windows, "darwin": macos}[sys.platform]
    if missing := [tool for tool in system.TOOLS if not shutil.which(tool)]:
        sys.exit(f"The build needs {', '.join(missing)} on the path. See docs/packaging.md.")
    freeze()
    for installer in system.installers(quick=quick):
        print(f"{installer.relative_to(ROOT)}: {installer.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
