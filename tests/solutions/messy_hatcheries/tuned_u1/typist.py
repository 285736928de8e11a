SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if "How many quarters" in prompt:
            return str(len(self.quarters))
        if "Crew change" in prompt:
            self.q += 1
            self.now = self.quarters[self.q]
            names = [t["name"] for t in self.now["technicians"]]
            self.hire = [t for t in self.now["technicians"] if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff, self.species = names, -1
            return str(len(self.hire) - len(self.fire))
        if "new shipmate" in prompt:
            self.new = self.hire.pop(0)
            return self.new["name"]
        if "Fish whisperer" in prompt:
            return str(SPECIES.index(self.new["specialty"]) + 1) if self.new["specialty"] else "0"
        if "Who walks" in prompt:
            return self.fire.pop(0)
        if "flog" in prompt:
            if "a pop" not in screen:
                return "0"
            self.species += 1
            return str(self.now["sell"].get(SPECIES[self.species], 0))
        if "Slippery Lakes" in prompt:
            return "a" if self.now["supplier"] == "Slippery Lakes" else "b"
        raise ValueError(prompt)
