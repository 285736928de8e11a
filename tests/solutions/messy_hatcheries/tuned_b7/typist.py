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
        if "How many trimesters" in prompt:
            return str(len(self.quarters))
        if "--> Trimester" in screen:
            self.begin()
        if "Who leaves" in prompt:
            return ", ".join(t["name"] for t in self.fire)
        if "Who arrives" in prompt:
            return ", ".join(t["name"] + (":" + t["specialty"] if t["specialty"] else "") for t in self.hire)
        if "Which provider" in prompt:
            return "slippery" if self.slippery else "scaly"
        return self.order(prompt)
