SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.i, self.staff = quarters, -1, []

    def answer(self, screen):
        p = screen.rstrip().split("\n")[-1]
        if "n quarters" in p:
            return str(len(self.quarters))
        if "change in staff" in p:
            self.i += 1
            self.q = self.quarters[self.i]
            names = [t["name"] for t in self.q["technicians"]]
            self.hire = [t for t in self.q["technicians"] if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff, self.orders = names, dict(self.q["sell"])
            return str(len(self.hire) - len(self.fire))
        if "new technician" in p:
            self.new = self.hire.pop(0)
            return self.new["name"]
        if "specialism" in p:
            s = self.new["specialty"]
            return str(SPECIES.index(s) if s else -1)
        if "to remove" in p:
            return self.fire.pop(0)
        if "vendor" in p:
            return "1" if self.q["supplier"] == "Slippery Lakes" else "2"
        return str(self.orders.pop(next(s for s in SPECIES if s in p), 0))
