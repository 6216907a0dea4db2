import json
import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path, PurePath

import PySide6
import pytest

import contents
import resources
from notices import bundled_licences
from product import ROOT


def test_every_qt_module_that_the_source_imports_is_shipped():
    files = (ROOT / "gui").rglob("*.py")
    used = {name for f in files for name in re.findall(r"PySide6\.Qt(\w+)", f.read_text("utf-8"))}
    assert "Widgets" in used
    assert used <= contents.QT_MODULES


def test_no_module_is_imported_by_a_name_that_the_build_could_not_follow():
    files = [ROOT / "main.py", *(ROOT / "gui").rglob("*.py"), *(ROOT / "engine").rglob("*.py")]
    assert not [f for f in files if re.search("import_module|__import__", f.read_text("utf-8"))]


@pytest.mark.parametrize("plugin", ["jpeg", "gif", "webp"])
def test_the_plugins_that_read_pictures_are_shipped(plugin):
    root = Path(PySide6.__file__).parent
    [file] = root.glob(f"**/plugins/imageformats/*q{plugin}.*")
    assert contents.is_wanted(str(file.relative_to(root.parent)), str(file))


def test_resources_are_shipped_in_their_folders():
    tables = sorted(resources.path("tables").glob("*.json"))
    assert tables
    for table in tables:
        assert (str(table), str(Path("resources/tables"))) in contents.own_files()
    shipped = {Path(source) for source, _ in contents.own_files()}
    assert resources.path("licences/LGPL-3.0.txt") in shipped


@pytest.mark.parametrize(
    ("place", "wanted"),
    [
        ("PySide6/Qt/lib/libQt6Core.so.6", True),
        ("PySide6/Qt/lib/libQt6Quick.so.6", False),
        ("PySide6/Qt/plugins/platforms/libqwayland.so", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("libxcb-cursor.so.0", True),
        ("libstdc++.so.6", False),
        ("libxcb.so.1", False),
        ("ucrtbase.dll", False),
        ("VCRUNTIME140.dll", True),
        ("PySide6/Qt6Widgets.dll", True),
        ("PySide6/Qt6VirtualKeyboard.dll", False),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/plugins/imageformats/qsvg.dll", True),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/Qt/lib/QtQml.framework/Versions/A/Resources/Info.plist", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("QtQml", False),
    ],
)
def test_what_is_kept_on_each_system(place, wanted):
    assert contents.is_wanted(place, str(Path("/system", place).absolute())) is wanted


def test_the_wheel_has_gpl_only_parts_and_none_would_be_kept():
    wheel = Path(PySide6.__file__).parent
    places = [path.relative_to(wheel.parent) for path in wheel.rglob("*") if path.is_file()]
    found = contents.gpl_only_parts(places)
    assert any("virtualkeyboard" in place.name for place in found)
    loadable = [p for p in found if {"lib", "plugins"} & set(p.parts) or p.match("Qt6*.dll")]
    assert [p for p in loadable if contents.is_wanted(str(p), str(wheel.parent / p))] == []
    assert contents.gpl_only_parts([PurePath("resources/reference/charts.md")]) == []


def test_the_notices_name_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    names = [re.split("[>=<]|-Essentials", line)[0] for line in project["dependencies"]]
    notices = resources.path("licences/notices.txt").read_text("utf-8").lower()
    assert [name for name in names if name.lower() not in notices] == []


def test_a_conda_library_brings_its_licence_or_stops_the_build(tmp_path, monkeypatch):
    (tmp_path / "conda-meta").mkdir()
    (tmp_path / "info/licenses").mkdir(parents=True)
    package = {"name": "libffi", "version": "3", "files": ["ffi.dll"]}
    record = json.dumps({**package, "extracted_package_dir": str(tmp_path)})
    (tmp_path / "conda-meta/libffi.json").write_text(record)
    (tmp_path / "LICENSE.txt").write_text("Python's")
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    with pytest.raises(SystemExit, match="libffi would be shipped"):
        bundled_licences([str(tmp_path / "ffi.dll")], [])
    (tmp_path / "info/licenses/LICENSE").write_text("By Anthony Green")
    assert "libffi 3 =====\n\nBy Anthony" in bundled_licences([str(tmp_path / "ffi.dll")], [])
    assert "===== libffi" not in bundled_licences([], [])


def test_a_build_gets_the_licences_of_what_it_holds_and_no_others():
    [source] = [f for f in metadata.files("python-calamine") if f.name == "__init__.py"]
    text = bundled_licences([str(source.locate())], [])
    titles = re.findall(r"^===== (\S+) \S+ =====$", text, re.MULTILINE)
    assert [title.replace("_", "-") for title in titles] == ["Python", "python-calamine"]
    assert "Permission is hereby granted" in text
    assert re.search(r"^calamine [\d.]+, by .*: MIT$", text, re.MULTILINE)
