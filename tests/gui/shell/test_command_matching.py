import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui.shell.command_bar.matching import Fit, find, is_certain, one_slip_apart

LETTERS = "abc"


def slips(word):
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    changed = {a + new + b[skip:] for a, b in cuts for new in ("", *LETTERS) for skip in (0, 1)}
    return (changed | {a + b[1::-1] + b[2:] for a, b in cuts}) - {word}


@pytest.mark.parametrize(
    ("text", "name", "fit"),
    [
        ("FIND remove traps", "Find/Remove Traps", Fit.EXACT),
        ("op lo", "Open Locks", Fit.START),
        ("b2", "Bandit 2", Fit.START),
        ("traps", "Find/Remove Traps", Fit.WORDS),
        ("his", "Hide in Shadows", Fit.INITIALS),
        ("opne locks", "Open Locks", Fit.TYPO),
        ("picking", "Lockpicking", Fit.LOOSE),
        ("mntnr", "Mountaineering", Fit.LOOSE),
        ("bandit 1", "Bandit 12", None),
        (".*", "Brann", None),
    ],
)
def test_fits(text, name, fit):
    assert find(text, ["Zzz", name]).get(1) is fit


@given(st.text(LETTERS, max_size=5), st.text(LETTERS, max_size=5))
def test_a_slip_is_one_edit(typed, word):
    assert one_slip_apart(typed, word) == (typed in slips(word))


@given(st.text(LETTERS, min_size=4, max_size=6), st.text(LETTERS, min_size=1, max_size=7))
def test_a_slip_in_one_name_is_never_certain_of_another_that_it_does_not_spell(meant, other):
    for typed in slips(meant) - {other}:
        found = find(typed, [meant, other])
        assert 0 in found
        assert not (is_certain(list(found.values())) and next(iter(found)) == 1)


@given(st.text(max_size=20), st.lists(st.text(min_size=1, max_size=20), max_size=4))
def test_any_text_is_safe_and_any_name_finds_itself(text, names):
    assert set(find(text, names)) <= set(range(len(names)))
    for position, name in enumerate(names):
        assert find(name, names)[position] is Fit.EXACT
