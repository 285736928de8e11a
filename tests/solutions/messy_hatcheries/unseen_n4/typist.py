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
            for t in hired:
                if "take someone on" in self.screen:
                    yield "y"
                yield t["name"]
                yield t["specialty"] or "no"
            if "take someone on" in self.screen:
                yield "n"
            for n in gone:
                yield from ("y", n)
            if "let someone go" in self.screen:
                yield "n"
            for s in SPECIES:
                yield q["sell"].get(s, 0)
            yield q["supplier"]
            old = now
