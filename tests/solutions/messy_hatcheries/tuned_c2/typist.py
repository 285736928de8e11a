SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        keys, staff = [str(len(quarters))], []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            for name in staff:
                if name not in names:
                    keys += ["d", name]
            for t in q["technicians"]:
                if t["name"] not in staff:
                    keys += ["h", t["name"], str(SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0)]
            staff = names
            keys += ["c"] + [str(q["sell"].get(s, 0)) for s in SPECIES]
            keys.append("A" if q["supplier"] == "Slippery Lakes" else "B")
        self.keys = iter(keys)

    def answer(self, screen):
        return next(self.keys)
