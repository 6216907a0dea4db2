import pytest

from engine.core.errors import Invalid
from tests.engine.exchange.sheets import column


@pytest.mark.parametrize(
    ("header", "text"),
    [
        ("Intelligence", "Low (5-7)"), ("Intelligence", "8 to 10"), ("Str", "12 - 14"),
        ("Str", "12/14"), ("Level", "1/2"), ("Level", "1½"), ("Level", "3 or 4"), ("Body", "lots"),
        ("HP", "15/12"), ("HP", "3+1"), ("HP", "#REF!"), ("HP", "#N/A"), ("Class", "#DIV/0!"),
        ("Damage", "2d"), ("Damage", "By weapon"), ("Defence", "tough"), ("Purse", "a few coins"),
        ("In hand", "Sword"), ("Stats", "1 2 3 4"), ("Fight dice", "2d8"),
    ],
)  # fmt: skip
def test_a_cell_that_cannot_be_read_goes_to_the_notes_and_the_row_stays(check, header, text):
    found = check([["NPC", header], ["Asa", text]])
    assert found["records"] == [{"name": "Asa", "kind": "npc", "notes": f"{header}: {text}"}]
    assert found["remarks"][0].startswith(f"Row 2: {header}:")


def test_a_level_can_be_in_words(check):
    found = check("Name,Level\nA,Level 2\nB,Lvl. 3\nC,4th\nD,5th level\nE,6¹")
    assert column(found, "level") == [2, 3, 4, 5, 6]


def test_several_classes_and_exceptional_strength(check):
    [asa] = check("Name,Class,Level,Str\nAsa,Fighter/Thief,4/5,18/76")["records"]
    assert asa["classes"] == ({"name": "Fighter", "level": 4}, {"name": "Thief", "level": 5})
    assert (asa["character_class"], asa["level"]) == ("Fighter/Thief", 5)
    assert (asa["abilities"], asa.get("notes")) == ({"strength": 18, "exceptional": 76}, None)


def test_a_distance_is_no_movement_rate(check):
    found = check("Monster,Move\nA,12/24\nB,30 ft.\nC,120' (40')\nD,9 (12)")
    assert column(found, "movement") == [12, None, 12, 9]


def test_prices_can_be_fractions(check):
    found = check("Item,Cost (gp)\nA,½ gp\nB,1½\nC,1/2 gp\nD,2 1/4 gp\nE,⅓ gp\nF,11/2 gp\nG,5¹")
    assert column(found, "price_cp") == [50, 150, 50, 225, 500]
    assert [each["text"] for each in found["skipped"]] == ["E", "F"]


@pytest.mark.parametrize(
    "header",
    [
        "Stats (Str Int Wis Dex Con Cha)",
        "STR/INT/WIS/DEX/CON/CHR",
        "Abilities [S, I, W, D, C, Ch]",
        "Scores: SIWDCC",
    ],
)
def test_abilities_come_in_the_order_of_their_header(check, header):
    [scores] = column(check([["Name", header], ["Ael", "18 9 10 12 16 7"]]), "abilities")
    assert list(scores.values()) == [18, 12, 16, 9, 10, 7]


def test_other_numbers_come_in_the_order_of_their_header(check):
    [ael] = check("Name;Stats (Mind, Body, Agility);HP (max/current)\nAel;1 2 3;9/4")["records"]
    assert [pool["maximum"] for pool in ael["statistics"]] == [2, 3, 1]
    assert ael["hit_points"] == {"current": 4, "maximum": 9}
    [ael] = check("Name,Stats (Dex Str Con)\nAel,11 12 13")["records"]
    assert ael["abilities"] == {"strength": 12, "dexterity": 11, "constitution": 13}
    [ael] = check("Name,HP,Stats (Luck Grit Wit)\nAel,4,11 12 13")["records"]
    assert ael["notes"] == "Stats (Luck Grit Wit): 11 12 13"


def test_exceptional_strength_does_not_shift_the_other_scores(check):
    [scores] = column(check("Name,Stats\nAel,18/01 9 10 12 16 7"), "abilities")
    assert list(scores.values()) == [18, 9, 10, 12, 16, 7, 1]


@pytest.mark.parametrize(
    ("cell", "name"),
    {
        '"Red" Tom': '"Red" Tom',
        '"Red"\0 \x1b[32mTom\x1b[0m': '"Red" Tom',
        'Tom "Red"': 'Tom "Red"',
        '"Red" Tom "Two"': '"Red" Tom "Two"',
        '"""Red"" Tom"': '"Red" Tom',
        ' "Tom, the Red" ': "Tom, the Red",
        '"Tom, "Red" to some"': 'Tom, "Red" to some',
    }.items(),
)
def test_quotation_marks_in_a_name_stay(check, cell, name):
    found = check(f'Name,HP,Height\n{cell},4,"5\'6"""')
    assert (column(found, "name"), column(found, "height_in")) == ([name], [66])


@pytest.mark.parametrize(
    ("encoding", "named", "is_guess"),
    [("utf-8", "UTF-8", False), ("utf-16", "UTF-16", False), ("cp1252", "Windows-1252", True)],
)
def test_the_encoding_is_named(check, encoding, named, is_guess):
    found = check("Name,HP\nZoë,9".encode(encoding))
    assert (found["encoding"].split()[0], column(found, "name")) == (named, ["Zoë"])
    assert any(named in remark for remark in found["remarks"]) is is_guess


def test_text_in_any_code_page_gets_as_far_as_a_remark(check):
    assert "accented letters" in check("Name,HP\nŹdźbło,9".encode("cp1250"))["remarks"][0]


@pytest.mark.parametrize(
    ("name", "contents"),
    {
        "actor.json": '{"name": "Asa", "system": {"abilities": {}}}',
        "list.txt": '[{"name": "Asa"}]',
        "numbers.json": "[1, 2]",
        "sheet.xml": '<?xml version="1.0"?><character/>',
        "book.pdf": "%PDF-1.7\n1 0 obj",
        "letter.doc": b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"),
    }.items(),
)
def test_a_foreign_file_is_told_which_kinds_are_read(check, name, contents):
    with pytest.raises(Invalid, match=r"not a kind of file that Oakheart reads.*CSV"):
        check(contents, name)
