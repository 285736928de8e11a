FISH = {
    "Clef Fins": "CF",
    "Timpani Snapper": "TS",
    "Andalusian Brim": "AB",
    "Plagal Cod": "PC",
    "Fugue Flounder": "FF",
    "Modal Bass": "MB",
}
VENDORS = {"Slippery Lakes": "SL", "Scaly Wholesaler": "SW"}


class Typist:
    def __init__(self, quarters):
        self.keys = self.script(quarters)

    def script(self, quarters):
        yield len(quarters)
        staff = []
        for quarter in quarters:
            names = [t["name"] for t in quarter["technicians"]]
            yield len(names) - len(staff)
            for t in quarter["technicians"]:
                if t["name"] not in staff:
                    yield from (t["name"], FISH.get(t["specialty"], ""))
            yield from (name for name in staff if name not in names)
            staff = names
            for name in FISH:
                yield quarter["sell"].get(name, 0)
            yield VENDORS[quarter["supplier"]]

    def answer(self, screen):
        if screen.endswith("qty? ") and "dys lft" not in screen:
            return "0"
        return str(next(self.keys))
