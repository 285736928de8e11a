SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.keys, staff = [str(len(quarters))], []
        for quarter in quarters:
            names = [t["name"] for t in quarter["technicians"]]
            for name in staff:
                if name not in names:
                    self.keys += ["D", name]
            for t in quarter["technicians"]:
                if t["name"] not in staff:
                    self.keys += ["H", t["name"], str(SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0)]
            staff = names
            self.keys += ["C"] + [str(quarter["sell"].get(s, 0)) for s in SPECIES]
            self.keys.append("A" if quarter["supplier"] == "Slippery Lakes" else "B")

    def answer(self, screen):
        return self.keys.pop(0)
