FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.i, self.staff = quarters, -1, []

    def answer(self, screen):
        p = screen.split("\n")[-1]
        if p.startswith("Number of quarters"):
            return str(len(self.quarters))
        if p.startswith("Staff change"):
            self.i += 1
            self.q = self.quarters[self.i]
            names = [t["name"] for t in self.q["technicians"]]
            self.hire = [t for t in self.q["technicians"] if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff, self.asked = names, set()
            return str(len(self.hire) - len(self.fire))
        if p.startswith("Name of new"):
            self.new = self.hire.pop(0)
            return self.new["name"]
        if p.startswith("Speciality"):
            s = self.new["specialty"]
            return str(FISH.index(s) + 1 if s else 0)
        if p.startswith("Name to dismiss"):
            return self.fire.pop(0)
        if p.startswith("Order from"):
            return "1" if self.q["supplier"] == "Slippery Lakes" else "2"
        fish = next(f for f in FISH if p.startswith(f))
        if fish in self.asked:
            return "0"
        self.asked.add(fish)
        return str(self.q["sell"].get(fish, 0))
