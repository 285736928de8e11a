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
                if "hire somebody?" in self.screen:
                    yield "y"
                yield t["name"]
                yield "y" if t["specialty"] else "n"
                if t["specialty"]:
                    yield t["specialty"]
            if "hire somebody?" in self.screen:
                yield "n"
            for n in gone:
                yield "y"
                yield n
            if "let somebody go?" in self.screen:
                yield "n"
            for s in SPECIES:
                yield q["sell"].get(s, 0)
            yield "y" if q["supplier"] == "Slippery Lakes" else "n"
