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
            yield len(hire) - len(fire)
            for n in hire:
                yield n
                yield new[n]
            yield from fire
            for f in NAMES:
                yield q["sell"].get(f, 0)
                while "how many " + f in self.screen:
                    yield 0
            yield "1" if q["supplier"] == "Slippery Lakes" else "2"
            old = new
