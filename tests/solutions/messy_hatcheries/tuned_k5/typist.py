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
                yield "hire"
                yield t["name"]
                yield t["specialty"]
            for n in gone:
                yield "fire"
                yield n
            yield "continue"
            for s in SPECIES:
                yield q["sell"].get(s, 0)
                while "How many " + s in self.prompt():
                    yield 0
            yield q["supplier"]
            staff = names
