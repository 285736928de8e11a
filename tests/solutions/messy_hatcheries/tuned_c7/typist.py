FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters = quarters
        self.q = -1
        self.staff = {}
        self.todo = []
        self.asked = set()

    def next_quarter(self):
        self.q += 1
        self.now = self.quarters[self.q]
        new = {t["name"]: t["specialty"] for t in self.now["technicians"]}
        self.hire = [n for n in new if n not in self.staff]
        self.fire = [n for n in self.staff if n not in new]
        self.staff = new
        self.asked = set()

    def order(self, line):
        fish = next(f for f in FISH if f in line)
        if fish in self.asked:
            return "0"
        self.asked.add(fish)
        return str(self.now["sell"].get(fish, 0))

    def answer(self, screen):
        line = screen.rstrip().split("\n")[-1]
        if "Quarters?" in line:
            return str(len(self.quarters))
        if "Names to sack" in line:
            self.next_quarter()
            return ", ".join(self.fire)
        if "Names to hire" in line:
            return ", ".join(self.hire)
        if "good at?" in line:
            return self.staff[self.hire.pop(0)] or "none"
        if "Slippery or Scaly" in line:
            return self.now["supplier"].split()[0]
        return self.order(line)
