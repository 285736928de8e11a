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
            for t in hired:
                yield "H"
                yield t["name"]
                yield t["specialty"] or ""
            for n in gone:
                yield "D"
                yield n
            yield "C"
            for s in SPECIES:
                yield q["sell"].get(s, 0)
                while "Order rejected" in self.screen:
                    yield 0
            yield "A" if q["supplier"] == "Slippery Lakes" else "B"
