"""The supplies, suppliers and species of the course's exercise, in the form of a config."""

SUPPLIES = [
    {"name": "Fertiliser", "unit": "L", "main": 20, "auxiliary": 10, "loss_percent": 40, "storage": 0.1},
    {"name": "Feed", "unit": "kg", "main": 400, "auxiliary": 200, "loss_percent": 10, "storage": 1},
    {"name": "Salt", "unit": "kg", "main": 200, "auxiliary": 100, "loss_percent": 0, "storage": 1},
]

SUPPLIERS = [
    {"name": "Slippery Lakes", "prices": {"Fertiliser": 0.3, "Feed": 0.1, "Salt": 0.05}},
    {"name": "Scaly Wholesaler", "prices": {"Fertiliser": 0.2, "Feed": 0.4, "Salt": 0.25}},
]

SPECIES = [
    {
        "name": name,
        "needs": {"Fertiliser": fertiliser, "Feed": feed, "Salt": salt},
        "days": days,
        "demand": demand,
        "price": price,
    }
    for name, fertiliser, feed, salt, days, demand, price in [
        ("Clef Fins", 0.1, 12, 2, 2, 25, 250),
        ("Timpani Snapper", 0.05, 9, 2, 1, 10, 350),
        ("Andalusian Brim", 0.09, 6, 2, 0.5, 15, 250),
        ("Plagal Cod", 0.1, 10, 2, 2, 20, 400),
        ("Fugue Flounder", 0.2, 12, 2, 2.5, 30, 550),
        ("Modal Bass", 0.3, 12, 6, 3, 50, 500),
    ]
]

DEFAULTS = {"supplies": SUPPLIES, "suppliers": SUPPLIERS, "species": SPECIES}
