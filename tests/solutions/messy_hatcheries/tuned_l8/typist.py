SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters = quarters
        self.screen = ""
        self.steps = self.play()

    def answer(self, screen):
        self.screen = screen
        return str(next(self.steps, ""))

    def plan(self):
        staff = []
        for q in self.quarters:
            names = [t["name"] for t in q["technicians"]]
            hire = [t for t in q["technicians"] if t["name"] not in staff]
            fire = [n for n in staff if n not in names]
            staff = names
            yield hire, fire, q["sell"], q["supplier"]

    def play(self):
        yield len(self.quarters)
        for hire, fire, sell, vendor in self.plan():
            self.count = getattr(self, "count", 0) + len(hire) - len(fire)
            yield self.count
            for t in hire:
                yield t["name"]
                yield SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0
            yield from fire
            for s in SPECIES:
                yield sell.get(s, 0)
            yield 1 if vendor == "Slippery Lakes" else 2
