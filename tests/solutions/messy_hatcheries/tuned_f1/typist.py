SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.keys = self.script(quarters)

    def script(self, quarters):
        yield str(len(quarters))
        staff = []
        for quarter in quarters:
            names = [t["name"] for t in quarter["technicians"]]
            for t in quarter["technicians"]:
                if t["name"] not in staff:
                    yield "h"
                    yield t["name"]
                    yield str(SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0)
            for name in staff:
                if name not in names:
                    yield "f"
                    yield name
            staff = names
            yield "g"
            for species in SPECIES:
                yield str(quarter["sell"].get(species, 0))
            yield "a" if quarter["supplier"] == "Slippery Lakes" else "b"

    def answer(self, screen):
        if "have another go" in screen or "Oopsie!" in screen:
            return "0"
        return next(self.keys)
