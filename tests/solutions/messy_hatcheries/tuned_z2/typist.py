FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        keys, old = [len(quarters)], {}
        for q in quarters:
            new = {t["name"]: t["specialty"] for t in q["technicians"]}
            for n, s in new.items():
                if n not in old:
                    keys += ["hire", n, s or "none"]
            for n in old:
                if n not in new:
                    keys += ["fire", n]
            keys += ["continue"] + [q["sell"].get(f, 0) for f in FISH] + [q["supplier"]]
            old = new
        self.keys = iter(keys)

    def answer(self, screen):
        if "or 0 to skip" in screen:
            return "0"
        return str(next(self.keys))
