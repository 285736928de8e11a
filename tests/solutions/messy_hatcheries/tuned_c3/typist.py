FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        keys, old = [len(quarters)], []
        for q in quarters:
            now = [t["name"] for t in q["technicians"]]
            keys.append(len(now) - len(old))
            for t in q["technicians"]:
                if t["name"] not in old:
                    keys += [t["name"], FISH.index(t["specialty"]) + 1 if t["specialty"] else 0]
            keys += [n for n in old if n not in now]
            keys += [q["sell"].get(f, 0) for f in FISH]
            keys.append(1 if q["supplier"] == "Slippery Lakes" else 2)
            old = now
        self.keys = iter(keys)

    def answer(self, screen):
        return str(next(self.keys))
