SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.keys = quarters, -1, [], []

    def answer(self, screen):
        prompt = screen.strip().split("\n")[-1]
        if prompt.startswith("How many quarters"):
            return str(len(self.quarters))
        if prompt.startswith("Type H") and not self.keys:
            self.q += 1
            wanted = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in wanted]
            for t in wanted:
                if t["name"] not in self.staff:
                    self.keys += ["H", t["name"], str(SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0)]
            for n in self.staff:
                if n not in names:
                    self.keys += ["D", n]
            self.keys.append("C")
            self.staff = names
        if self.keys:
            return self.keys.pop(0)
        now = self.quarters[self.q]
        if prompt.startswith("Which vendor"):
            return now["supplier"]
        return str(now["sell"].get(next(s for s in SPECIES if s in prompt), 0))
