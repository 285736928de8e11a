FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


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
        old = []
        for q in self.quarters:
            names = [t["name"] for t in q["technicians"]]
            hired = [t for t in q["technicians"] if t["name"] not in old]
            fired = [n for n in old if n not in names]
            first = q["supplier"] == "Slippery Lakes"
            for t in hired:
                if "recruit someone" in self.screen:
                    yield "y"
                yield t["name"]
                yield t["specialty"] or ""
            if "recruit someone" in self.screen:
                yield "n"
            for n in fired:
                yield from ("y", n)
            if "dismiss someone" in self.screen:
                yield "n"
            for f in FISH:
                yield q["sell"].get(f, 0)
                if "smaller quantity" in self.screen:
                    yield 0
            yield "Slippery" if first else "Scaly"
            old = names
