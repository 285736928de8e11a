FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]
VENDORS = ["Slippery Lakes", "Scaly Wholesaler"]


class Typist:
    def __init__(self, quarters):
        self.keys = self.script(quarters)

    def script(self, quarters):
        if len(quarters) == 8:
            yield 1
        else:
            yield from (2, len(quarters))
        staff = []
        for quarter in quarters:
            names = [t["name"] for t in quarter["technicians"]]
            for t in quarter["technicians"]:
                if t["name"] not in staff:
                    yield from (1, t["name"], FISH.index(t["specialty"]) + 1 if t["specialty"] else 7)
                    staff.append(t["name"])
            for name in list(staff):
                if name not in names:
                    yield from (2, staff.index(name) + 1)
                    staff.remove(name)
            yield 3
            for number, name in enumerate(FISH, 1):
                if quarter["sell"].get(name):
                    yield from (number, quarter["sell"][name])
            yield 7
            yield VENDORS.index(quarter["supplier"]) + 1

    def answer(self, screen):
        return str(next(self.keys))
