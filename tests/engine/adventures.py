"""A small campaign with an adventure in it."""

from engine.state.adventure import Adventure, Link, LinkKind, Scene
from engine.state.character import Kind, Pool, Skill
from engine.state.checks import Task
from engine.state.climbing import Cliff
from engine.state.fight import Encounter, Group
from tests.engine.table import campaign_of, character

AMBUSH, BOX = Link(LinkKind.ENCOUNTER, "ambush"), Link(LinkKind.TASK, "box")
CRAG, ANSA = Link(LinkKind.CLIFF, "crag"), Link(LinkKind.CHARACTER, "ansa")


def with_adventure():
    scenes = (
        Scene(
            "toll",
            "Ansa betrays them",
            read_aloud="A chain hangs across the road.",
            notes="Wren knows the brooch. The bandits want 2d6 silver. <b>Hush</b>",
            treasure="Moonstone torc, 50 gp",
            parts=(AMBUSH, BOX, CRAG, ANSA),
        ),
        Scene("inn", "The inn"),
        Scene("tower", "The tower", heading="Up the hill"),
    )
    return campaign_of(
        character("Brann", (9, 9, 9), "Sword", 2, "Fighter", 3, hit_points=Pool(20, 20)),
        character(
            "Wren",
            (8, 8, 8),
            "Sword",
            1,
            "Thief",
            3,
            skills=(Skill("Lockpicking", 3),),
            hit_points=Pool(12, 12),
        ),
        character("Ansa", (5, 5, 5), kind=Kind.NPC, gm_notes="She sold the clapper."),
        character("Bandit", (6, 6, 6), "Sword", kind=Kind.CREATURE),
        character("Newt", (1, 1, 1), kind=Kind.CREATURE),
        encounters=(Encounter("ambush", "The ambush", (Group("bandit", 2),), "From the alders."),),
        tasks=(Task("box", "The strongbox", 2, skill="Lockpicking"),),
        cliffs=(Cliff("crag", "Belfry Crag", 60), Cliff("wall", "The wall")),
        adventures=(Adventure("bell", "The Bell", scenes),),
    )
