FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters = quarters
        self.screen = ""
        self.keys = self.play()

    def answer(self, screen):
        self.screen = screen
        return str(next(self.keys))

    def play(self):
        yield len(self.quarters)
        staff = []
        for q in self.quarters:
            names = [t["name"] for t in q["technicians"]]
            hire = [(t["name"], t["specialty"]) for t in q["technicians"] if t["name"] not in staff]
            fire = [n for n in staff if n not in names]
            staff = names
            sell = q["sell"]
            first = q["supplier"] == "Slippery Lakes"
            yield ",".join(n for n, s in hire)
            yield ",".join(fire)
            for _n, s in hire:
                yield FISH.index(s) if s else -1
            for f in FISH:
                yield sell.get(f, 0)
            yield 1 if first else 2
