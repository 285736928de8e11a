FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        keys, old = [len(quarters)], {}
        for q in quarters:
            new = {t["name"]: t["specialty"] for t in q["technicians"]}
            keys.append(len(new) - len(old))
            for n, s in new.items():
                if n not in old:
                    keys += [n, FISH.index(s) + 1 if s else 0]
            keys += [n for n in old if n not in new]
            keys += [q["sell"].get(f, 0) for f in FISH]
            keys.append("A" if q["supplier"] == "Slippery Lakes" else "B")
            old = new
        self.keys = iter(keys)

    def answer(self, screen):
        return str(next(self.keys))
