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
                yield "d"
                yield name
            for t in hired:
                yield "h"
                yield t["name"]
                yield SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0
            yield "n"
            for s in SPECIES:
                yield q["sell"].get(s, 0)
                if f"{s} - customers want" in self.screen:
                    yield 0
            yield 1 if q["supplier"] == "Slippery Lakes" else 2
