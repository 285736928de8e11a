SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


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
        old = []
        for q in self.quarters:
            now = [t["name"] for t in q["technicians"]]
            hired = [t for t in q["technicians"] if t["name"] not in old]
            gone = [n for n in old if n not in now]
            first = q["supplier"] == "Slippery Lakes"
            for t in hired:
                yield from ("h", t["name"], t["specialty"])
            for n in gone:
                yield from ("d", n)
            yield "c"
            for s in SPECIES:
                yield q["sell"].get(s, 0)
            yield "A" if first else "B"
            old = now
