SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.screen = ""
        self.keys = self.play(quarters)

    def answer(self, screen):
        self.screen = screen
        return str(next(self.keys))

    def prompt(self):
        return self.screen.rstrip().split("\n")[-1]

    def play(self, quarters):
        yield len(quarters)
        staff = []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            hire = [t for t in q["technicians"] if t["name"] not in staff]
            fire = [n for n in staff if n not in names]
            staff = names
            sell = q["sell"]
            first = q["supplier"] == "Slippery Lakes"
            yield len(hire)
            for t in hire:
                yield from (t["name"], t["specialty"])
            yield len(fire)
            yield from fire
            for s in SPECIES:
                yield sell.get(s, 0)
            yield 1 if first else 2
