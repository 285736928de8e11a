SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if prompt.startswith("Number of quarters"):
            return str(len(self.quarters))
        if prompt.startswith("Change in technicians"):
            self.q += 1
            now = self.quarters[self.q]["technicians"]
            self.hire = [t for t in now if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in [t["name"] for t in now]]
            self.staff, self.asked = [t["name"] for t in now], set()
            return str(len(self.hire) - len(self.fire))
        if prompt.startswith("Name of new"):
            self.new = self.hire.pop(0)
            return self.new["name"]
        if prompt.startswith("Speciality"):
            return str(SPECIES.index(self.new["specialty"]) + 1 if self.new["specialty"] else 0)
        if prompt.startswith("Name to dismiss"):
            return self.fire.pop(0)
        quarter = self.quarters[self.q]
        if prompt.startswith("Vendor"):
            return "1" if quarter["supplier"] == "Slippery Lakes" else "2"
        for fish in SPECIES:
            if prompt.startswith(fish):
                if fish in self.asked:
                    return "0"
                self.asked.add(fish)
                return str(quarter["sell"].get(fish, 0))
        raise ValueError(f"unknown prompt: {prompt!r}")
