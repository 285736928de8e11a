FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.qs, self.i, self.staff, self.todo = quarters, -1, [], []

    def answer(self, screen):
        p = screen.rstrip().split("\n")[-1]
        if "quarter number" in p:
            return str(len(self.qs))
        if "technician change" in p:
            self.i += 1
            ts = self.qs[self.i]["technicians"]
            names = [t["name"] for t in ts]
            self.todo = [n for n in self.staff if n not in names]
            for t in ts:
                if t["name"] not in self.staff:
                    self.todo += [t["name"], str(FISH.index(t["specialty"]) + 1 if t["specialty"] else 0)]
            change, self.staff = len(names) - len(self.staff), names
            return str(change)
        q = self.qs[self.i]
        if "sell number" in p:
            return "0" if "Fail!" in screen else str(q["sell"].get(next(f for f in FISH if f in p), 0))
        if "choose vendor" in p:
            return "1" if q["supplier"] == "Slippery Lakes" else "2"
        return self.todo.pop(0)
