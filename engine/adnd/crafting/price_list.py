"""Prices from the AD&D 2e Player's Handbook."""

from msgspec import Struct

from engine.state.crafting import Quality

BOW, IRON, LEATHER = "Bowyer/Fletcher", "Blacksmithing", "Leatherworking"
TAILOR, WEAPON, WOOD = "Seamstress/Tailor", "Weaponsmithing", "Carpentry"


class BookItem(Struct, frozen=True):
    """`trade` is a suggestion. So is the quality, unless the house rules name the item."""

    name: str
    price_cp: int
    trade: str = ""
    quality: Quality = Quality.TYPICAL


BOOK_ITEMS = (
    BookItem("Ale (gallon)", 20, "Brewing"),
    BookItem("Arrow, sheaf (one)", 5, BOW, Quality.VERY_SIMPLE),
    BookItem("Backpack", 200, LEATHER),
    BookItem("Barrel, small", 200, WOOD),
    BookItem("Basket, large", 30, "Weaving"),
    BookItem("Battle axe", 500, WEAPON),
    BookItem("Bell", 100, IRON, Quality.HIGH_QUALITY),
    BookItem("Belt", 30, LEATHER),
    BookItem("Belt pouch, small", 70, LEATHER),
    BookItem("Bit and bridle", 150, LEATHER),
    BookItem("Boots, riding", 300, "Cobbling"),
    BookItem("Boots, soft", 100, "Cobbling"),
    BookItem("Breeches", 200, TAILOR),
    BookItem("Brooch, plain", 1000, "Gem Cutting"),
    BookItem("Bucket", 50, WOOD),
    BookItem("Candle", 1),
    BookItem("Canoe, small", 3000, "Boatwright"),
    BookItem("Cap", 10, TAILOR),
    BookItem("Cart wheel", 500, WOOD),
    BookItem("Chain mail", 7500, "Armorer"),
    BookItem("Chest, large", 200, WOOD),
    BookItem("Chest, small", 100, WOOD),
    BookItem("Cloak, fine fur", 5000, TAILOR),
    BookItem("Cloak, good cloth", 80, TAILOR),
    BookItem("Crampons", 400, IRON),
    BookItem("Dagger", 200, WEAPON),
    BookItem("Fishhook", 10, IRON),
    BookItem("Glass bottle", 1000),
    BookItem("Gloves", 100, LEATHER),
    BookItem("Gown, common", 120, TAILOR),
    BookItem("Grappling hook", 80, IRON),
    BookItem("Horseshoes and shoeing", 100, IRON),
    BookItem("Iron pot", 50, IRON),
    BookItem("Knife", 50, WEAPON),
    BookItem("Knife sheath", 3, LEATHER),
    BookItem("Ladder (10 ft)", 5, WOOD),
    BookItem("Lantern, hooded", 700, IRON),
    BookItem("Leather armour", 500, LEATHER),
    BookItem("Lock, good", 10000, "Locksmithing", Quality.COMPLEX),
    BookItem("Lock, poor", 2000, "Locksmithing", Quality.COMPLEX),
    BookItem("Long bow", 7500, BOW),
    BookItem("Long sword", 1500, WEAPON),
    BookItem("Mittens", 30, TAILOR),
    BookItem("Oar, common", 200, WOOD),
    BookItem("Piton", 3, IRON),
    BookItem("Quiver", 80, LEATHER),
    BookItem("Robe, common", 90, TAILOR),
    BookItem("Robe, embroidered", 2000, TAILOR),
    BookItem("Rope, hemp (50 ft)", 100),
    BookItem("Sack, large", 20, TAILOR),
    BookItem("Saddle, riding", 1000, LEATHER),
    BookItem("Sandals", 5, "Cobbling"),
    BookItem("Shield, medium", 700, "Armorer"),
    BookItem("Shoes", 100, "Cobbling"),
    BookItem("Short bow", 3000, BOW),
    BookItem("Signet ring", 500, "Gem Cutting", Quality.COMPLEX),
    BookItem("Silk jacket", 8000, TAILOR),
    BookItem("Spear", 80, WEAPON),
    BookItem("Studded leather", 2000, LEATHER),
    BookItem("Sword scabbard", 400, LEATHER),
    BookItem("Tent, small", 500, TAILOR),
    BookItem("Tunic", 80, TAILOR),
    BookItem("Vest", 60, TAILOR),
    BookItem("Wineskin", 80, LEATHER),
    BookItem("Winter blanket", 50, "Weaving"),
)
