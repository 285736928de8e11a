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
            for n in fire:
                yield "D"
                yield n
            for n in hire:
                yield "H"
                yield n
                yield NAMES.index(new[n]) + 1 if new[n] else 0
            yield "C"
            for f in NAMES:
                yield q["sell"].get(f, 0)
            yield "A" if q["supplier"] == "Slippery Lakes" else "B"
            old = new
