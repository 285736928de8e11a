SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        keys, staff = [str(len(quarters))], []
        for i, q in enumerate(quarters):
            names = [t["name"] for t in q["technicians"]]
            new = [t for t in q["technicians"] if t["name"] not in staff]
            keys.append(", ".join(t["name"] for t in new))
            keys += [str(SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0) for t in new]
            if i:
                keys.append(", ".join(n for n in staff if n not in names))
            staff = names
            keys += [str(q["sell"].get(s, 0)) for s in SPECIES]
            keys.append("1" if q["supplier"] == "Slippery Lakes" else "2")
        self.keys = keys

    def answer(self, screen):
        return self.keys.pop(0)
