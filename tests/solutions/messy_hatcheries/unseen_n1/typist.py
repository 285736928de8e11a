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
            yield len(hired) - len(gone)
            for t in hired:
                yield t["name"]
                yield SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0
            yield from gone
            for s in SPECIES:
                yield q["sell"].get(s, 0)
                if "Sorry," in self.screen:
                    yield 0
            yield 1 if first else 2
            old = now
