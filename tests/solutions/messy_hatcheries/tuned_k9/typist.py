SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters = quarters
        self.screen = ""
        self.script = self.play()

    def answer(self, screen):
        self.screen = screen
        return str(next(self.script))

    def prompt(self):
        return self.screen.rstrip().split("\n")[-1]

    def play(self):
        yield len(self.quarters)
        staff = []
        for q in self.quarters:
            names = [t["name"] for t in q["technicians"]]
            hired = [t for t in q["technicians"] if t["name"] not in staff]
            gone = [n for n in staff if n not in names]
            for t in hired:
                yield 1
                yield t["name"]
                yield SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0
            for n in gone:
                yield 2
                yield n
            yield 3
            for s in SPECIES:
                yield q["sell"].get(s, 0)
                while "Try Again" in self.screen:
                    yield 0
            yield 1 if q["supplier"] == "Slippery Lakes" else 2
            staff = names
