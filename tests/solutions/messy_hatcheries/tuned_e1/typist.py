SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if prompt.startswith("Number of quarters"):
            return str(len(self.quarters))
        if prompt.startswith("Change in technicians"):
            self.q += 1
            self.now = self.quarters[self.q]
            names = [t["name"] for t in self.now["technicians"]]
            self.hire = [t for t in self.now["technicians"] if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff, self.orders = names, dict(self.now["sell"])
            return str(len(self.hire) - len(self.fire))
        if prompt.startswith("Name to hire"):
            self.new = self.hire.pop(0)
            return self.new["name"]
        if prompt.startswith("Speciality"):
            return str(SPECIES.index(self.new["specialty"]) + 1) if self.new["specialty"] else "0"
        if prompt.startswith("Name to dismiss"):
            return self.fire.pop(0)
        if prompt.startswith("Select vendor"):
            return "1" if self.now["supplier"] == "Slippery Lakes" else "2"
        for name in SPECIES:
            if prompt.startswith(name):
                return str(self.orders.pop(name, 0))
        raise ValueError("unknown prompt: " + prompt)
