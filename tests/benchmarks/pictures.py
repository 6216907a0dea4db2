"""What 50 portraits cost, and finding words: python -m tests.benchmarks.pictures

Times are of the window's thread on the processor, in milliseconds.
"""

import os
import time
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from engine.format import codec
from engine.party.pictures import set_portrait
from engine.party.search import search
from engine.storage.campaign_file import CampaignFile
from gui.models.images import PORTRAIT, as_jpeg
from tests.benchmarks.campaigns import large, sample, with_entries
from tests.gui.fixtures import open_window


def timed(act, times=60):
    spent = []
    for number in range(times):
        start = time.thread_time()
        act(number)
        spent.append(1000 * (time.thread_time() - start))
    return f"median {median(spent):.1f}, longest {max(spent):.1f}"


def with_portraits(campaign):
    """Blurred noise, which compresses about as badly as a photograph."""
    for who in campaign.characters[:50]:
        noise = os.urandom(4 * 96 * 96)
        image = QImage(noise, 96, 96, QImage.Format.Format_RGBX8888).smoothScaled(800, 800)
        campaign = set_portrait(campaign, who.id, as_jpeg(image, PORTRAIT))
    return campaign


def saving(campaign):
    with TemporaryDirectory() as folder:
        path = Path(folder, "campaign.json")
        path.write_bytes(codec.encode(campaign))
        file = CampaignFile(path, Path(folder, "backups"))
        opened = file.saved

        def save(number):
            edited = replace(opened.characters[0], notes=f"Edit {number}")
            file.save(opened.with_character(edited), datetime.now())

        return f"{path.stat().st_size / 1e6:.1f} MB, {timed(save)}"


def typing(campaign, tab, field):
    app = open_window(campaign, tab).wait()
    app.find(field).setFocus()
    figure = timed(lambda _: app.type("a"))
    app.window.close()
    return figure


def main():
    application = QApplication([])
    adventures = {key: getattr(sample(), key) for key in ("adventures", "latest_scene")}
    plain = replace(large(), **adventures)
    for name, campaign in (("No portraits", plain), ("50 portraits", with_portraits(plain))):
        print(name, "| a key on a sheet:", typing(campaign, "Character", "Name"))
        print(name, "| a key in a scene:", typing(campaign, "Adventure", "Scene notes"))
        print(name, "| saving an edit:", saving(campaign))
    long = with_entries(plain, 100_000)
    print("Words that are nowhere:", timed(lambda number: search(long, f"nowhere{number}")))
    application.quit()


if __name__ == "__main__":
    main()
