SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.screen = ""
        self.keys = self.play(quarters)

    def answer(self, screen):
        self.screen = screen
        return str(next(self.keys))

    def play(self, quarters):
        yield len(quarters)
        staff = []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            hired = [t for t in q["technicians"] if t["name"] not in staff]
            gone = [n for n in staff if n not in names]
            staff = names
            yield from gone
            for t in hired:
                yield t["name"]
                yield SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0
            yield "done"
            for s in SPECIES:
                yield q["sell"].get(s, 0)
            yield "slippery" if q["supplier"] == "Slippery Lakes" else "scaly"
