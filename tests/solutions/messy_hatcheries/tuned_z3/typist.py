SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.keys = [str(len(quarters))]
        old = []
        for q in quarters:
            new = [t["name"] for t in q["technicians"]]
            self.keys.append(str(len(new) - len(old)))
            for t in q["technicians"]:
                if t["name"] not in old:
                    self.keys += [t["name"], str(SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0)]
            self.keys += [n for n in old if n not in new]
            self.keys += [str(q["sell"].get(s, 0)) for s in SPECIES]
            self.keys.append("1" if q["supplier"] == "Slippery Lakes" else "2")
            old = new

    def answer(self, screen):
        return "0" if "Warning: infeasible" in screen else self.keys.pop(0)
