import struct
import zlib

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QImageWriter

from engine.core.errors import Invalid
from engine.party.pictures import set_portrait
from engine.state.adventure import Picture
from gui.models import images
from gui.models.images import PORTRAIT, SCENE, as_jpeg, decoded, read_image
from gui.windows.players_screen import PlayersScreen
from tests.end_to_end.real_app import pick_file
from tests.engine.adventures import with_adventure
from tests.gui.files.exchanging import drop

MAGENTA = QColor("#f0f")


def plain(width, height, colour=MAGENTA):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(colour)
    return image


def saved(path, width=60, height=40):
    assert plain(width, height).save(str(path))
    return path


def shows_magenta(widget):
    image = widget.grab().toImage()
    points = ((x, y) for x in range(0, image.width(), 6) for y in range(0, image.height(), 6))
    colours = (image.pixelColor(*point) for point in points)
    return any(min(each.red(), each.blue()) > 240 and each.green() < 20 for each in colours)


def test_a_photograph_is_turned_scaled_and_stripped(qapp, tmp_path):
    writer = QImageWriter(str(tmp_path / "photo.jpg"))
    writer.setText("Description", "Taken at home")
    assert writer.write(plain(3200, 1600))
    del writer
    # An Exif block whose one entry is the orientation: a quarter turn.
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    data = (tmp_path / "photo.jpg").read_bytes()
    assert b"Taken at home" in data
    (tmp_path / "photo.jpg").write_bytes(
        data[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + data[2:]
    )
    image = read_image(tmp_path / "photo.jpg")
    jpeg = as_jpeg(image, SCENE)
    assert QImage.fromData(jpeg).size() == QSize(800, 1600)
    assert b"Taken at home" not in jpeg
    assert b"Exif" not in jpeg
    assert QImage.fromData(as_jpeg(image, PORTRAIT)).size() == QSize(384, 384)


@pytest.mark.parametrize("suffix", ["png", "webp", "bmp"])
def test_small_pictures_keep_their_size(qapp, tmp_path, suffix):
    jpeg = as_jpeg(read_image(saved(tmp_path / f"a.{suffix}")), SCENE)
    assert QImage.fromData(jpeg).size() == QSize(60, 40)


def test_what_is_transparent_becomes_white(qapp):
    jpeg = as_jpeg(plain(8, 8, Qt.GlobalColor.transparent), SCENE)
    assert QImage.fromData(jpeg).pixelColor(4, 4) == QColor("white")


def claiming(png, width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.qt_log_ignore("libpng")
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda png: b"", "not a picture"),
        (lambda png: b"Name,Body\nWren,8", "not a picture"),
        (lambda png: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda png: png[:70], "damaged"),
        (lambda png: claiming(png, 60_000, 60_000), "60,000 by 60,000 pixels"),
        (lambda png: png + bytes(images.MAX_FILE_BYTES), "limit of 50 MB"),
    ],
)
def test_a_bad_file_is_refused_by_cause(qapp, tmp_path, spoil, cause):
    path = saved(tmp_path / "a.png")
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(Invalid, match=cause):
        read_image(path)


def test_a_stored_picture_that_is_not_one_is_never_decoded(qapp, tmp_path):
    for data in (
        b"",
        saved(tmp_path / "a.png").read_bytes(),
        saved(tmp_path / "a.jpg", 1601).read_bytes(),
    ):
        assert decoded(Picture("a", data), QSize(50, 50)).isNull()


def test_a_portrait_comes_by_drop_paste_or_file_and_shows_in_the_sidebar(launch, tmp_path):
    app = launch(with_adventure())
    assert not shows_magenta(app.window.sidebar)
    drop(app, saved(tmp_path / "brann.png"))
    assert shows_magenta(app.window.sidebar)
    assert shows_magenta(app.find("Portrait"))
    app.press("Ctrl+Z")
    assert app.campaign == with_adventure()

    QGuiApplication.clipboard().setImage(plain(30, 30))
    app.click("Portrait")
    app.press("Down", "Down", "Return")
    QGuiApplication.clipboard().clear()
    assert app.wait().sheet("Brann").portrait
    app.click("Portrait")
    app.press("Up", "Return")
    assert app.campaign.pictures == ()

    app.click("Portrait")
    app.press("Down", "Return")
    pick_file(app, tmp_path / "brann.png")
    assert app.wait().sheet("Brann").portrait


def test_a_drop_goes_to_the_scene_in_view_or_is_refused(launch, tmp_path):
    app = launch(with_adventure(), "Adventure")
    (tmp_path / "notes.png").write_text("Not a picture")
    drop(app, tmp_path / "notes.png")
    assert "“notes.png” was not put in. It is not a picture." in app.problem
    drop(app, saved(tmp_path / "road.png"))
    assert shows_magenta(app.find("Picture"))
    app.turn_to("Checks")
    drop(app, tmp_path / "road.png")
    assert "goes on a sheet or a scene" in app.problem


def test_an_alias_hides_a_portrait_from_the_players(launch, qtbot):
    campaign = set_portrait(with_adventure(), "wren", as_jpeg(plain(9, 9), PORTRAIT))
    session = launch(campaign).window.session
    qtbot.addWidget(screen := PlayersScreen(session))
    screen.show()
    assert shows_magenta(screen)
    session.open(campaign.with_character(replace(campaign.character("wren"), alias="Stranger")))
    assert not shows_magenta(screen)
