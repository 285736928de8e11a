SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


def changes(quarters):
    """For each quarter: the quarter, who is hired, and the names of those dismissed."""
    old = []
    for q in quarters:
        new = [t["name"] for t in q["technicians"]]
        yield q, [t for t in q["technicians"] if t["name"] not in old], [n for n in old if n not in new]
        old = new


class Typist:
    def __init__(self, quarters):
        self.screen = ""
        self.keys = self.script(quarters)

    def answer(self, screen):
        self.screen = screen
        return str(next(self.keys))

    def script(self, quarters):
        yield len(quarters)
        for q, hired, fired in changes(quarters):
            for name in fired:
                yield 2
                yield name
            for t in hired:
                yield 1
                yield t["name"]
                yield t["specialty"]
            yield 3
            for i, s in enumerate(SPECIES, 1):
                if q["sell"].get(s):
                    yield i
                    yield q["sell"][s]
            yield 0
            yield 1 if q["supplier"] == "Slippery Lakes" else 2
