SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters = quarters
        self.screen = ""
        self.steps = self.play()

    def answer(self, screen):
        self.screen = screen
        return str(next(self.steps, ""))

    def plan(self):
        staff = []
        for q in self.quarters:
            names = [t["name"] for t in q["technicians"]]
            hire = [t for t in q["technicians"] if t["name"] not in staff]
            fire = [n for n in staff if n not in names]
            staff = names
            yield hire, fire, q["sell"], q["supplier"]

    def play(self):
        yield len(self.quarters)
        for hire, fire, sell, vendor in self.plan():
            for t in hire:
                yield "+" + t["name"]
                yield short(t["specialty"]) if t["specialty"] else "no"
            for n in fire:
                yield "-" + n
            yield ""
            for s in SPECIES:
                if sell.get(s, 0):
                    yield f"{short(s)} {sell[s]}"
            yield ""
            yield vendor.split()[0].lower()


def short(species):
    return "clef" if species == "Clef Fins" else species.split()[1].lower()
