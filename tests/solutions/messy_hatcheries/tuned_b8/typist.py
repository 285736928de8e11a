FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters = quarters
        self.index = -1
        self.staff = []

    def begin(self):
        self.index += 1
        self.now = self.quarters[self.index]
        wanted = self.now["technicians"]
        self.hire = [t for t in wanted if t not in self.staff]
        self.fire = [t for t in self.staff if t not in wanted]
        self.staff = wanted
        self.asked = set()
        self.slippery = self.now["supplier"] == "Slippery Lakes"

    def order(self, prompt):
        fish = next(f for f in FISH if f in prompt)
        if fish in self.asked:
            return "0"
        self.asked.add(fish)
        return str(self.now["sell"].get(fish, 0))

    def next_hire(self):
        self.new = self.hire.pop(0)
        return self.new["name"]

    def answer(self, screen):
        prompt = screen.rstrip().split("\n")[-1]
        if "Quarter count" in prompt:
            return str(len(self.quarters))
        if ". QUARTER #" in screen:
            self.begin()
        if "want to hire" in prompt:
            return "y" if self.hire else "n"
        if "Worker name" in prompt:
            return self.next_hire()
        if "Expert of" in prompt:
            return str(FISH.index(self.new["specialty"]) + 1) if self.new["specialty"] else "0"
        if "want to dismiss" in prompt:
            return "y" if self.fire else "n"
        if "Who >" in prompt:
            return self.fire.pop(0)["name"]
        if "Supplier:" in prompt:
            return "1" if self.slippery else "2"
        return self.order(prompt)
