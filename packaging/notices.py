"""The licence texts of exactly what a build holds. About shows them as "Bundled libraries"."""

import json
import platform
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING)")
_QT_NOTICE = "GNU Lesser General Public License, version 3. See the third-party notices."


def bundled_licences(sources: Iterable[str], system_libraries: Iterable[str]) -> str:
    """`sources` are the files that go into the application."""
    paths = {Path(source) for source in sources}
    sections = [_python(), *_conda_packages(paths), *_wheels(paths)]
    packages = {package for library in system_libraries if (package := _debian_package(library))}
    for package in sorted(packages):
        sections.append((package, Path("/usr/share/doc", package, "copyright").read_text("utf-8")))
    return "\n\n".join(f"===== {title} =====\n\n{text.strip()}\n" for title, text in sections)


def _python() -> tuple[str, str]:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return f"Python {platform.python_version()}", Path(folder, "LICENSE.txt").read_text("utf-8")


def _conda_packages(sources: set[Path]) -> Iterator[tuple[str, str]]:
    """Python's own licence file covers its libraries, except in conda, which packs them apart."""
    for path in sorted(Path(sys.base_prefix).glob("conda-meta/*.json")):
        package = json.loads(path.read_text("utf-8"))
        files = (Path(sys.base_prefix, file) for file in package["files"])
        if package["name"] == "python" or sources.isdisjoint(files):
            continue
        found = sorted(Path(package["extracted_package_dir"], "info/licenses").rglob("*"))
        texts = [
            file.read_text("utf-8", errors="replace")
            for file in found
            if file.is_file() and file.suffix.lower() not in (".rtf", ".docx")
        ]
        if not texts:
            sys.exit(f"{package['name']} would be shipped, but has no licence text.")
        yield f"{package['name']} {package['version']}", "\n\n".join(texts)


def _wheels(sources: set[Path]) -> Iterator[tuple[str, str]]:
    for wheel in sorted(metadata.distributions(), key=lambda wheel: wheel.name.lower()):
        files = wheel.files or []
        if sources.isdisjoint(Path(file.locate()) for file in files):
            continue
        texts = [file.read_text("utf-8") for file in files if _LICENCE_FILE.search(str(file))]
        if wheel.name.lower().startswith(("pyside6", "shiboken6")):
            texts = [_QT_NOTICE]
        if not texts:
            sys.exit(f"{wheel.name} would be shipped, but has no licence text.")
        texts += [_crates(file) for file in files if file.name.endswith(".cyclonedx.json")]
        yield f"{wheel.name} {wheel.version}", "\n\n".join(texts)


def _crates(bill_of_materials: metadata.PackagePath) -> str:
    lines = ["It contains these Rust crates:"]
    for crate in json.loads(bill_of_materials.read_text("utf-8"))["components"]:
        if crate.get("scope") == "required":
            licences = ", ".join(licence["expression"] for licence in crate["licenses"])
            authors = re.sub(" <.*?>", "", crate.get("author", "its contributors"))
            lines.append(f"{crate['name']} {crate['version']}, by {authors}: {licences}")
    return "\n".join(lines)


def _debian_package(library: str) -> str | None:
    """None for the library of a Python that the system did not install."""
    # dpkg may know the file under /lib or under /usr/lib.
    pattern = "*" + str(Path(library).resolve()).removeprefix("/usr")
    found = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True)
    return found.stdout.partition(":")[0] or None
