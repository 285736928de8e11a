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
            yield ",".join(t["name"] for t in hired)
            for t in hired:
                yield t["specialty"] or ""
            if old:
                yield ",".join(fired)
            for f in FISH:
                yield q["sell"].get(f, 0)
            yield 1 if first else 2
            old = names
