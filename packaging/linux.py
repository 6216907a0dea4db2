"""The portable archive and the Debian package."""

import hashlib
import os
import shutil
import subprocess
import sys
import textwrap
from datetime import date
from html import escape
from pathlib import Path
from string import Template

import icons
import resources
from product import APP_ID, APPLICATION, DIST, PACKAGING, SUMMARY, VERSION, WORK, release_file

TOOLS = ("dpkg-deb", "dpkg-shlibdeps", "objdump", "strip", "tar", "xz")
LARGEST_ARCHIVE = 55_000_000
_DESCRIPTION = (
    "Oakheart runs a tabletop game night under the Sting rules or the Croi Duire house rules for"
    " AD&D 2e. It keeps character sheets, fights, checks, climbs and crafting in one campaign"
    " that saves itself, and shows the working and the odds of every roll."
)
# Data that Qt needs and no library's header names.
_DATA_PACKAGES = ("fontconfig", "hicolor-icon-theme", "xkb-data")


def installers(*, quick: bool) -> list[Path]:
    _trim()
    level = 0 if quick else 6
    archive = _archive(level)
    if not quick and archive.stat().st_size > LARGEST_ARCHIVE:
        sys.exit(f"{archive.name} is over {LARGEST_ARCHIVE / 1e6:.0f} MB. Trim contents.py.")
    return [archive, _deb(level)]


def _trim() -> None:
    libraries = APPLICATION / "_internal"
    # Only Python's own: wheels come stripped, and strip damages those that auditwheel has patched.
    python = [*libraries.glob("libpython*"), *libraries.glob("**/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-unneeded", *python], check=True)
    (APPLICATION / "licences").symlink_to("_internal/resources/licences")
    _set_modes(APPLICATION, program=APPLICATION / "oakheart")


def _set_modes(folder: Path, *, program: Path) -> None:
    """Readable by every user, whatever the builder's umask."""
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path == program else 0o644)


def _archive(level: int) -> Path:
    archive = release_file("linux", ".tar.xz")
    owner = ["--owner=0", "--group=0", "--numeric-owner"]
    subprocess.run(
        ["tar", "-cJf", archive, "--sort=name", *owner, "-C", DIST, APPLICATION.name],
        env={**os.environ, "XZ_OPT": f"-{level} --threads=0"},
        check=True,
    )
    return archive


def desktop_files() -> dict[str, bytes]:
    """The menu entry, the icons and the AppStream data, by their place under /usr/share."""
    metainfo = Template((PACKAGING / "oakheart.metainfo.xml").read_text("utf-8")).substitute(
        id=APP_ID,
        summary=escape(SUMMARY),
        description=escape(_DESCRIPTION),
        version=VERSION,
        date=date.today(),
    )
    return {
        "applications/oakheart.desktop": (PACKAGING / "oakheart.desktop").read_bytes(),
        f"metainfo/{APP_ID}.metainfo.xml": metainfo.encode(),
        "doc/oakheart/copyright": resources.path("licences/notices.txt").read_bytes(),
        "icons/hicolor/scalable/apps/oakheart.svg": icons.SVG.read_bytes(),
        **{f"icons/hicolor/{n}x{n}/apps/oakheart.png": icons.png(n) for n in icons.SIZES},
    }


def _deb(level: int) -> Path:
    """It has no scripts and owns nothing outside /usr, so removing it leaves campaigns alone."""
    tree = WORK / "debian" / "oakheart"
    home = shutil.copytree(APPLICATION, tree / "usr/lib/oakheart", symlinks=True)
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/oakheart").symlink_to("../lib/oakheart/oakheart")
    for place, content in desktop_files().items():
        path = tree / "usr/share" / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    files = sorted(path for path in tree.rglob("*") if path.is_file() and not path.is_symlink())
    (tree / "DEBIAN").mkdir()
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = {
        "Package": "oakheart",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": "Oakheart",
        "Installed-Size": sum(path.stat().st_size for path in files) // 1024,
        "Depends": ", ".join([_libraries_needed(files, home / "_internal"), *_DATA_PACKAGES]),
        "Recommends": "xdg-utils",
        "Suggests": "fonts-noto-cjk, fonts-noto-core",
        "Section": "games",
        "Priority": "optional",
        "Description": "\n ".join([SUMMARY, *textwrap.wrap(_DESCRIPTION, 78)]),
    }
    (tree / "DEBIAN/control").write_text("".join(f"{k}: {v}\n" for k, v in control.items()))
    (tree / "DEBIAN/md5sums").write_text(
        "".join(
            f"{hashlib.md5(p.read_bytes()).hexdigest()}  {p.relative_to(tree)}\n" for p in files
        )
    )
    _set_modes(tree, program=home / "oakheart")
    deb = DIST / f"oakheart_{VERSION}_{architecture}.deb"
    command = ["dpkg-deb", "--root-owner-group", "-Zxz", f"-z{level}", "--build"]
    subprocess.run([*command, tree, deb], check=True, stdout=subprocess.DEVNULL)
    return deb


def _libraries_needed(files: list[Path], bundled: Path) -> str:
    """The packages of the system libraries that the binaries link to, with versions."""
    binaries = [path for path in files if path.read_bytes().startswith(b"\x7fELF")]
    # dpkg-shlibdeps runs only in what looks like a source package.
    source = "Source: oakheart\n\nPackage: oakheart\nArchitecture: any\n"
    (WORK / "debian/control").write_text(source)
    # A library listed here without a package adds no dependency.
    own = (path.name.partition(".so.") for path in bundled.glob("lib*.so.*"))
    (WORK / "debian/shlibs.local").write_text("".join(f"{name} {n}\n" for name, _, n in own))
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", f"-l{bundled}"]
    found = subprocess.check_output([*command, *binaries], cwd=WORK, text=True)
    return found.strip().removeprefix("shlibs:Depends=")
