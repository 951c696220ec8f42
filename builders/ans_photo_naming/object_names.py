"""The names that count as right for a category of FSC-147, whose categories overlap. The lists are model-written."""

# Each line is a category, and then its other names.
_SYNONYMS = (
    "baguette rolls, baguettes, buns, bread",
    "bread rolls, buns, bread",
    "buns, rolls, bread",
    "biscuits, cookies, crackers",
    "bottle caps, bottle tops, lids",
    "boxes, cartons",
    "buffaloes, bison",
    "calamari rings, squid rings, calamari",
    "candy pieces, candies, sweets",
    "cans, tins",
    "caps, hats",
    "carrom board pieces, carrom men, carrom coins, discs",
    "cars, automobiles, vehicles",
    "cashew nuts, cashews",
    "cassettes, tapes",
    "cement bags, sacks",
    "cereals, cereal pieces",
    "chairs, seats",
    "chewing gum pieces, gum",
    "comic books, comics",
    "cows, cattle",
    "cupcakes, muffins",
    "cupcake tray, cupcakes, muffins",
    "cups, mugs",
    "donuts tray, donuts, doughnuts",
    "flower pots, planters",
    "gemstones, gems, jewels, stones",
    "go game, go stones, go pieces",
    "goldfish snack, goldfish, crackers",
    "jeans, trousers, pants",
    "kidney beans, red beans",
    "kiwis, kiwifruit",
    "legos, lego bricks, lego pieces, lego blocks",
    "m&m pieces, m&ms, candies, sweets",
    "macarons, macaroons",
    "markers, felt tip pens, marker pens",
    "matches, matchsticks",
    "meat skewers, kebabs",
    "mini blinds, slats",
    "naan bread, naan, flatbreads",
    "people, humans",
    "peppers, capsicums, chillies, chilies",
    "pills, tablets, capsules",
    "plates, dishes",
    "potato chips, crisps",
    "red beans, kidney beans",
    "rice bags, sacks",
    "seagulls, gulls",
    "shallots, onions",
    "shoes, sneakers, footwear",
    "stairs, steps",
    "stapler pins, staples",
    "sticky notes, post-its, post-it notes",
    "sunglasses, glasses",
    "toilet paper rolls, toilet paper",
)
# A photo filed under the wider name may show any of the narrower ones, and the other way round.
_KINDS = {
    "birds": ("cranes", "crows", "flamingos", "geese", "penguins", "pigeons", "seagulls", "swans"),
    "nuts": ("almonds", "cashews", "peanuts", "walnuts"),
    "shells": ("clams", "oysters"),
}
_VAGUE = ("pieces", "game", "tray", "cut", "foods", "snack", "shelf")


def other_names(category: str) -> list[str]:
    """Its synonyms, and the wider kind that ends its name: cotton balls are balls."""
    names = {name for line in _SYNONYMS if line.startswith(f"{category},") for name in line.split(", ")}
    for wider, narrower in _KINDS.items():
        names |= {*narrower} if category == wider else {wider} if category in narrower else set()
    last = category.split()[-1]
    return sorted((names | ({last} if last not in _VAGUE else set())) - {category})
