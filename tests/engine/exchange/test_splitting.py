import pytest

from engine.core.errors import Invalid
from tests.engine.exchange.sheets import column

GOODS = {"Sword": 1500, "Mace": 800, "Torch": 1, "Candle": 2}
ARMS = "Item,Cost (gp)\nSword,15\nMace,8\n"


def prices(found):
    return {record["name"]: record["price_cp"] for record in found["records"]}


@pytest.mark.parametrize(
    "text",
    [
        ARMS + "\nItem,Cost (cp)\nTorch,1\nCandle,2",
        ARMS + "Item,Cost (cp)\nTorch,1\nCandle,2",
        ARMS + "\nLight\nSundries,Price in copper\nTorch,1\nCandle,2",
        ARMS + "\nCost (cp),Item,Notes\n1,Torch,\n2,Candle,",
        ARMS + ",(cp)\nTorch,1\nCandle,2",
        ARMS + "\nLights (cp)\nTorch,1\nCandle,2",
        "Item,Cost (gp),Cost (sp),Cost (cp)\nSword,14,10,\nMace,8,,\nTorch,,,1\nCandle,0,0,2",
        "Item,GP\nSword,15\nMace,8\n\nItem,CP\nTorch,1\nCandle,2",
        "Item,Cost (gp),,Item,Cost (cp)\nSword,15,,Torch,1\nMace,8,,Candle,2",
        "Weapon,Cost (gp),Gear,Cost (cp)\nSword,15,Torch,1\nMace,8,Candle,2",
        "Item,Cost,,,\nSword,15 gp,,Lights,Price\nMace,8 gp,,Torch,1 cp\n,,,Candle,2 cp",
        "Item,Cost (gp),,Item,Cost (cp)\nSword,15,,Torch,1\n\nItem,Cost (sp),,,\nMace,80,,Candle,2",
        "Shop list\nItem,Cost,,Item,Cost,,Item,Cost\n"
        "Sword,15gp,,Mace,8gp,,Torch,1cp\n,,,,,,Candle,2cp",
    ],
)
def test_each_table_is_read_by_its_own_headers(check, text):
    found = check(text)
    assert prices(found) == GOODS
    assert [each["text"] for each in found["skipped"]] in ([], ["Lights (cp)"])


def test_stacked_rosters_keep_their_own_columns_and_kinds(check):
    found = check("Name,Str,Dex\nAsa,9,15\n\nMonster,Dex,HP,Str\nAsa,12,5,17")
    assert (column(found, "name"), column(found, "kind")) == (
        ["Asa", "Asa 2"],
        ["player", "creature"],
    )
    assert [each["strength"] for each in column(found, "abilities")] == [9, 17]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Class,,Weapon,Damage\nAsa,Thief,,Knife,1d4\nBo,Bard,,Club,1d6",
        "Name,Weapon,Damage,Weapon,Damage\nAsa,Knife,1d4,Bow,1d6\nBo,Club,1d6,Axe,1d8",
        "Name,Kind,Shield,Class\nAsa,NPC,Shield,Thief\n\nBo,NPC,Shield,Bard",
        "Name,Class,Eyes\nAsa,Thief,Silver\nBo,Bard,Gold",
        "Name,Class,Purse (gp),Eyes\nAsa,Thief,2,Blue\nBo,Bard,,Gold",
        "Name,Class,Weakness\nAsa,Thief,Pride\nBo,Bard,Cost",
    ],
)
def test_one_table_stays_one(check, text):
    assert column(check(text), "name") == ["Asa", "Bo"]


def test_a_table_of_another_kind_is_listed_and_not_misread(check):
    found = check(ARMS + "\nName,HP\nAsa,9")
    assert column(found, "name") == ["Sword", "Mace"]
    assert "Choose that table" in found["skipped"][0]["cause"]


def test_too_many_tables_are_refused(check):
    with pytest.raises(Invalid, match="100 tables at most"):
        check((ARMS + "Item,Cost (cp)\nTorch,1\n") * 51)


def test_goods_of_one_name_are_told_apart(check):
    found = check(
        "Item,Size,Weight,Cost (gp)\nTent,Small,10,5\nTent,Large,20,25\n,Pavilion,50,100\n"
        "Pot,Small,1,1\nChain,,3,4\nChain,,1,3"
    )
    assert prices(found) == {
        "Tent, Small": 500, "Tent, Large": 2500, "Tent, Pavilion": 10000, "Pot": 100,
        "Chain, Weight 3": 400, "Chain, Weight 1": 300,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "kind"),
    {
        "Name,Value,Stats\nBoat hook,2 gp,(SM) 1d4 (L) 1d6": "prices",
        "Name,Cost,Str\nPlate,400 gp,15": "prices",
        "Name,Amount\nRope,1 gp": "prices",
        "Name,Class,Wage\nAsa,Thief,2 gp": "characters",
        "Name,HP,Wage\nAsa,4,2 gp": "characters",
        "Name,Purse\nAsa,2 gp": "characters",
        "Monster,HP,Value\nMink,1,2 gp": "creatures",
    }.items(),
)
def test_cells_of_coin_make_a_price_list_unless_it_lists_people(check, text, kind):
    assert check(text)["kind"] == kind
