FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        keys, old = [len(quarters)], []
        for q in quarters:
            now = [t["name"] for t in q["technicians"]]
            for n in old:
                if n not in now:
                    keys += ["dismiss", n]
            for t in q["technicians"]:
                if t["name"] not in old:
                    keys += ["hire", t["name"], t["specialty"] or "none"]
            keys += ["continue"] + [q["sell"].get(f, 0) for f in FISH] + [q["supplier"]]
            old = now
        self.keys = iter(keys)

    def answer(self, screen):
        return "0" if "Please try a smaller number" in screen else str(next(self.keys))
