NAMES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.i, self.staff = quarters, -1, []

    def answer(self, screen):
        p = screen.split("\n")[-1]
        if "n_quarters" in p:
            return str(len(self.quarters))
        if "delta" in p:
            self.i += 1
            self.q = self.quarters[self.i]
            names = [t["name"] for t in self.q["technicians"]]
            self.hire = [t for t in self.q["technicians"] if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff = names
            return str(len(self.hire) - len(self.fire))
        if "new tech" in p:
            self.t = self.hire.pop(0)
            return self.t["name"]
        if "spec id" in p:
            return str(NAMES.index(self.t["specialty"]) if self.t["specialty"] else -1)
        if "remove tech" in p:
            return self.fire.pop(0)
        if "qty>" in p:
            return "0" if "ERR" in screen else str(self.q["sell"].get(next(n for n in NAMES if n in p), 0))
        return "0" if self.q["supplier"] == "Slippery Lakes" else "1"
