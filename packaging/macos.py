"""The disk image."""

import subprocess
from pathlib import Path

from product import APPLICATION, NAME, WORK, release_file

TOOLS = ("ditto", "hdiutil")


def installers(*, quick: bool) -> list[Path]:
    volume = WORK / "volume"
    # ditto keeps the links and attributes that the bundle's signature covers.
    subprocess.run(["ditto", APPLICATION, volume / APPLICATION.name], check=True)
    (volume / "Applications").symlink_to("/Applications")
    image = release_file("macos", ".dmg")
    options = ["-volname", NAME, "-fs", "HFS+", "-format", "UDZO" if quick else "ULMO"]
    subprocess.run(["hdiutil", "create", *options, "-srcfolder", volume, image], check=True)
    return [image]
