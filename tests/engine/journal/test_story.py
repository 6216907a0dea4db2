from engine.journal.story import Mood, StoryLine, story
from engine.state.journal import Camp, Entry, Event, Outcome


def event(kind, text, *about, **more):
    camp = about and (Camp.PLAYER if about[0] == "ann" else Camp.FOE)
    return Entry(kind, text, 0, about=about, camp=camp or None, **more)


def hit(attacker, defender, points, outcome=None):
    return [
        event(Event.BLOW, "The blow.", attacker, defender, outcome=Outcome.SUCCESS, points=points),
        event(
            Event.WOUND,
            "At length.",
            defender,
            attacker,
            outcome=outcome,
            brief=f"{defender} {points}",
        ),
    ]


def test_a_round_is_a_heading_its_wounds_and_a_count_of_the_rest():
    miss = event(Event.ATTACK, "A miss.", "ann", "rat", outcome=Outcome.FAILURE)
    entries = [
        event(Event.ROUND, "Round 1."),
        miss,
        event(Event.ATTACK, "A tie.", "rat", "ann", outcome=Outcome.TIE),
        miss,
        *hit("rat", "ann", 2),
        event(Event.NOTE, "Tea."),
        event(Event.ROUND, "Round 2."),
        *hit("ann", "rat", 9, Outcome.OUT),
        event(Event.BLOW, "Nothing.", "rat", "ann", outcome=Outcome.FAILURE),
        # Its wound still waits for a statistic.
        hit("rat", "ann", 4)[0],
    ]
    assert story(entries) == [
        StoryLine("Round 1", Mood.HEADING),
        StoryLine("ann 2", Mood.BAD),
        StoryLine("2 misses, 1 tie", Mood.ASIDE),
        StoryLine("Tea.", Mood.NOTE, kept_from_players=True),
        StoryLine("Round 2", Mood.HEADING),
        StoryLine("rat 9", Mood.GOOD, strong=True),
        StoryLine("The blow.", Mood.BAD),
        StoryLine("1 blow absorbed", Mood.ASIDE),
    ]
