import shutil
import subprocess

import pytest
from PySide6.QtGui import QImageReader

import icons
import linux
from tests.systems import on_linux


@pytest.mark.parametrize(("kind", "wanted"), [("ico", {16, 32, 48, 256}), ("icns", {32, 1024})])
def test_qt_reads_the_icon_files_at_each_size(qapp, tmp_path, kind, wanted):
    path = tmp_path / f"oakheart.{kind}"
    path.write_bytes(getattr(icons, kind)())
    reader, sizes = QImageReader(str(path)), set()
    for number in range(reader.imageCount()):
        reader.jumpToImage(number)
        image = reader.read()
        heart = image.pixelColor(image.rect().center())
        assert heart.red() > 2 * heart.green()
        assert image.pixelColor(0, 0).alpha() == 0
        sizes.add(image.width())
    assert sizes >= wanted


def write_desktop_file(folder, ending):
    [(place, content)] = [
        item for item in linux.desktop_files().items() if item[0].endswith(ending)
    ]
    path = folder / place.split("/")[-1]
    path.write_bytes(content)
    return path


@on_linux
@pytest.mark.skipif(not shutil.which("desktop-file-validate"), reason="needs desktop-file-utils")
def test_the_menu_entry_is_valid(qapp, tmp_path):
    entry = write_desktop_file(tmp_path, ".desktop")
    assert subprocess.check_output(["desktop-file-validate", entry], text=True) == ""


@on_linux
@pytest.mark.skipif(not shutil.which("appstreamcli"), reason="needs appstream")
def test_the_appstream_data_is_valid_but_for_having_no_homepage(qapp, tmp_path):
    data = write_desktop_file(tmp_path, ".metainfo.xml")
    done = subprocess.run(
        ["appstreamcli", "validate", "--no-net", "--no-color", data], capture_output=True, text=True
    )
    assert "Validation" in done.stdout
    faults = [line for line in done.stdout.splitlines() if line.startswith(("E:", "W:"))]
    assert [fault for fault in faults if "url-homepage-missing" not in fault] == []
