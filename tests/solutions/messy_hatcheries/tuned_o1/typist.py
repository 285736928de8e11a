SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.screen = ""
        self.steps = self.play(quarters)

    def answer(self, screen):
        self.screen = screen
        return str(next(self.steps))

    def play(self, quarters):
        yield len(quarters)
        staff = []
        for quarter in quarters:
            names = [t["name"] for t in quarter["technicians"]]
            hired = [t for t in quarter["technicians"] if t["name"] not in staff]
            gone = [name for name in staff if name not in names]
            staff = names
            slippery = quarter["supplier"] == "Slippery Lakes"
            yield len(hired) - len(gone)
            for t in hired:
                yield t["name"]
                yield SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0
            yield from gone
            for species in SPECIES:
                yield quarter["sell"].get(species, 0)
                if "Order rejected" in self.screen:
                    yield 0
            yield 1 if slippery else 2
