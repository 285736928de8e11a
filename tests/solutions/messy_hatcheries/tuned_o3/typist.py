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
            for t in hired:
                yield "H"
                yield t["name"]
                yield t["specialty"] or ""
            for name in gone:
                yield "D"
                yield name
            yield "C"
            for species in SPECIES:
                yield quarter["sell"].get(species, 0)
            yield "A" if slippery else "B"
