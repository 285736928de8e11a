SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.screen = ""
        self.keys = self.play(quarters)

    def answer(self, screen):
        self.screen = screen
        return str(next(self.keys))

    def prompt(self):
        return self.screen.rstrip().split("\n")[-1]

    def play(self, quarters):
        yield len(quarters)
        staff = []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            hire = [t for t in q["technicians"] if t["name"] not in staff]
            fire = [n for n in staff if n not in names]
            staff = names
            sell = q["sell"]
            first = q["supplier"] == "Slippery Lakes"
            short = dict(zip(SPECIES, ["clef", "snapper", "brim", "cod", "flounder", "bass"], strict=False))
            for t in hire:
                yield "+" + t["name"] + ("," + short[t["specialty"]] if t["specialty"] else "")
            for n in fire:
                yield "-" + n
            yield ""
            for s in SPECIES:
                yield sell.get(s, 0)
            yield "slippery" if first else "scaly"
