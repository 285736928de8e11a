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
            for t in hire:
                yield from (1, t["name"], SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0)
            for n in fire:
                yield from (2, n)
            yield 0
            for i, s in enumerate(SPECIES):
                if sell.get(s, 0):
                    yield from (i + 1, sell[s])
            yield 0
            yield 1 if first else 2
