class Typist:
    def __init__(self, quarters):
        keys, old = [str(len(quarters))], []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            for n in old:
                if n not in names:
                    keys += ["d", n]
            for t in q["technicians"]:
                if t["name"] not in old:
                    keys += ["c", t["name"], t["specialty"] or ""]
            keys += ["f", "a" if q["supplier"] == "Slippery Lakes" else "b"]
            old = names
        self.keys = iter(keys)

    def answer(self, screen):
        return next(self.keys)
