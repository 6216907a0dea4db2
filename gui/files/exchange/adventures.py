"""An adventure's file: saving it, and the question before it comes in."""

from functools import partial

from engine.core.phrases import counted, listed, quoted
from engine.exchange.adventure_file import AdventureFile, unpack_adventure, write_adventure
from engine.state.adventure import Adventure, Link, LinkKind
from engine.storage.names import safe_stem
from gui.files.exchange.exporting import save_as
from gui.files.window import CampaignWindow
from gui.widgets.messages import Message

_MOST_NAMED = 6


def save_adventure(window: CampaignWindow, adventure: Adventure) -> None:
    def say_whom_it_is_for() -> None:
        window.session.told.emit(
            f"{quoted(adventure.name)} is saved. The file is for a GM: it holds the GM's notes."
        )

    name = f"{safe_stem(adventure.name, 'Oakheart')} adventure, for the GM.json"
    contents = partial(write_adventure, window.session.campaign, adventure)
    save_as(window, window, name, contents, say_whom_it_is_for)


def import_question(window: CampaignWindow, file: AdventureFile) -> Message:
    session, trial = window.session, unpack_adventure(window.session.campaign, file)
    counts = {
        "scene": len(file.exported_adventure.scenes),
        "encounter": len(file.encounters),
        "task": len(file.tasks),
        "check": sum(len(scene.checks) for scene in file.exported_adventure.scenes),
        "cliff": len(file.cliffs),
        "sheet": len(file.characters),
        "picture": len(file.pictures),
    }
    holds = listed(counted(count, noun) for noun, count in counts.items() if count) or "no scenes"
    lines = [f"It has {holds}. Nothing that is in the campaign now will change."]
    if file.tasks and not session.campaign.settings.sting:
        lines.append("Tasks are Sting's, so they stay hidden in this campaign.")
    if (counts["check"] or file.cliffs) and not session.campaign.settings.adnd:
        lines.append("Checks and cliffs are AD&D's, so they stay hidden in this campaign.")
    if trial.shared:
        lines.append(f"It will use your own {listed(trial.shared, _MOST_NAMED)}.")
    if trial.renamed:
        lines.append(f"Yours differ, so these come in too: {listed(trial.renamed, _MOST_NAMED)}.")
    aside = "The file is for a GM: it holds the GM's notes."
    dialog = Message(window, f"Import {quoted(trial.adventure.name)}?", *lines, aside=aside)

    def bring_in() -> None:
        step = f"Import {trial.adventure.name}"
        session.type_in(step, lambda campaign: unpack_adventure(campaign, file).campaign, None)
        for scene in session.campaign.adventures[-1].scenes[:1]:
            session.turn_to.emit(Link(LinkKind.SCENE, scene.id))

    dialog.add_button("Import", bring_in, "primary")
    dialog.add_button("Cancel")
    return dialog
