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
        if "********** Quarter" in screen:
            self.next_quarter()
        if "(h)ire" in line:
            return "h" if self.hire else "f" if self.fire else "c"
        if "name to hire" in line:
            self.who = self.hire.pop(0)
            return self.who
        if "specialist fish" in line:
            return self.staff[self.who]
        if "name to fire" in line:
            return self.fire.pop(0)
        if "choose a vendor" in line:
            return "a" if self.now["supplier"] == "Slippery Lakes" else "b"
        return self.order(line)
