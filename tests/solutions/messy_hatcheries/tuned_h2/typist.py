FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.keys = [str(len(quarters))]
        staff = []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            for t in q["technicians"]:
                if t["name"] not in staff:
                    self.keys += ["+" + t["name"], (t["specialty"] or "").lower()]
            self.keys += ["-" + name for name in staff if name not in names]
            staff = names
            self.keys.append("")
            self.keys += [str(q["sell"].get(f, 0)) for f in FISH]
            self.keys.append(q["supplier"].split()[0].lower())

    def answer(self, screen):
        return self.keys.pop(0)
