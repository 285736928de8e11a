SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters = quarters
        self.screen = ""
        self.script = self.play()

    def answer(self, screen):
        self.screen = screen
        return str(next(self.script))

    def play(self):
        yield len(self.quarters)
        staff = []
        for q in self.quarters:
            names = [t["name"] for t in q["technicians"]]
            hired = [t for t in q["technicians"] if t["name"] not in staff]
            fired = [n for n in staff if n not in names]
            first = q["supplier"] == "Slippery Lakes"
            if staff:
                yield ", ".join(fired)
            yield ", ".join(t["name"] for t in hired)
            for t in hired:
                yield t["specialty"] or ""
            for s in SPECIES:
                yield q["sell"].get(s, 0)
            yield "slippery" if first else "scaly"
            staff = names
