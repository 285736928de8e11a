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
        if "How many quarters" in line:
            return str(len(self.quarters))
        if "want this quarter" in line:
            self.next_quarter()
            return str(len(self.staff))
        if "Name of technician" in line:
            self.who = self.hire.pop(0)
            return self.who
        if "a specialist y/n" in line:
            return "y" if self.staff[self.who] else "n"
        if "In which fish" in line:
            return self.staff[self.who]
        if "let go?" in line:
            return self.fire.pop(0)
        if "order from" in line:
            return "1" if self.now["supplier"] == "Slippery Lakes" else "2"
        return self.order(line)
