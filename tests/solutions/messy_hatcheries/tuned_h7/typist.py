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
            yield ", ".join(hired)
            for n in hired:
                yield team[n] or "none"
            yield ", ".join(gone)
            for s in SPECIES:
                yield q["sell"].get(s, 0)
            yield q["supplier"].split()[0].lower()
