NAMES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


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
        old = {}
        for q in self.quarters:
            new = {t["name"]: t["specialty"] or "" for t in q["technicians"]}
            hire = [n for n in new if n not in old]
            fire = [n for n in old if n not in new]
            yield ", ".join(fire)
            yield ", ".join(hire)
            for n in hire:
                yield new[n]
            for f in NAMES:
                yield q["sell"].get(f, 0)
                while "Sell " + f in self.screen:
                    yield 0
            yield "slippery" if q["supplier"] == "Slippery Lakes" else "scaly"
            old = new
