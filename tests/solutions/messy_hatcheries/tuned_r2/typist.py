NAMES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.keys, staff = [str(len(quarters))], []
        for q in quarters:
            now = [t["name"] for t in q["technicians"]]
            self.keys.append(str(len(now) - len(staff)))
            for t in q["technicians"]:
                if t["name"] not in staff:
                    self.keys += [t["name"], str(NAMES.index(t["specialty"]) + 1 if t["specialty"] else 0)]
            self.keys += [name for name in staff if name not in now]
            self.keys += [str(q["sell"].get(name, 0)) for name in NAMES]
            self.keys.append("a" if q["supplier"] == "Slippery Lakes" else "b")
            staff = now

    def answer(self, screen):
        return self.keys.pop(0)
