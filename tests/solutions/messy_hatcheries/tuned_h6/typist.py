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
            for n in hired:
                yield from ("h", n, team[n])
            for n in gone:
                yield from ("f", n)
            yield "c"
            for s in SPECIES:
                yield q["sell"].get(s, 0)
            yield "A" if q["supplier"] == "Slippery Lakes" else "B"
