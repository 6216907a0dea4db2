"""Moving the journal's old nights to a campaign file of their own."""

from msgspec.structs import replace

from engine.core.phrases import counted
from engine.journal.old_nights import parted, places_to_part
from engine.storage.names import marked_name
from gui.files.campaigns.manager import CampaignManager
from gui.widgets.choices import Choice
from gui.widgets.containers import Stack, labelled
from gui.widgets.dialog import Dialog
from gui.widgets.labels import note


def move_old_nights(manager: CampaignManager) -> None:
    session = manager.session
    if not (places := places_to_part(session.campaign.journal)):
        session.told.emit("The journal has no old nights yet.")
        return
    half = len(session.campaign.journal) // 2
    choice = Choice(min(places, key=lambda count: abs(count - half)), places.items())

    def move() -> None:
        campaign = session.campaign
        older, newer = parted(campaign.journal, choice.value)
        path = manager.add(
            replace(campaign, name=marked_name(campaign, "old nights"), journal=older)
        )
        manager.list_as_recent(path)
        session.type_in("Move old nights", lambda now: replace(now, journal=newer), run=None)
        manager.autosave.flush()
        session.told.emit(f"Moved {counted(len(older), 'entry', 'entries')} to “{path.name}”.")

    advice = note(
        "They go into a copy of this campaign, where you can read and search them: Open campaign "
        "lists it. This one keeps the later nights and everything else."
    )
    content = Stack(labelled("Nights to move", choice), advice)
    content.body.addStretch(1)
    dialog = Dialog(manager.window, "Move old nights to a file", content, width=60)
    dialog.add_button("Move", move, "primary")
    dialog.add_button("Cancel")
    dialog.open()
