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
                yield "+" + t["name"]
                yield "".join(w[0] for w in t["specialty"].split())
            for n in gone:
                yield "-" + n
            yield ""
            for s in SPECIES:
                yield q["sell"].get(s, 0)
            yield 1 if q["supplier"] == "Slippery Lakes" else 2
            staff = names
