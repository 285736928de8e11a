SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.screen = ""
        self.script = self.play(quarters)

    def answer(self, screen):
        self.screen = screen
        return str(next(self.script))

    def play(self, quarters):
        yield len(quarters)
        staff = []
        for q in quarters:
            team = {t["name"]: t["specialty"] for t in q["technicians"]}
            hired = [n for n in team if n not in staff]
            gone = [n for n in staff if n not in team]
            staff = list(team)
            yield len(hired) - len(gone)
            for n in hired:
                yield n
                yield SPECIES.index(team[n]) + 1 if team[n] else 0
            yield from gone
            for s in SPECIES:
                yield q["sell"].get(s, 0)
                if "  no - " in self.screen:
                    yield 0
            yield 1 if q["supplier"] == "Slippery Lakes" else 2
