class Typist:
    def __init__(self, quarters):
        self.quarters, self.index, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "How many quarters" in prompt:
            return str(len(self.quarters))
        if "How many to add" in prompt:
            self.index += 1
            self.now = self.quarters[self.index]
            names = [t["name"] for t in self.now["technicians"]]
            self.hire = [t for t in self.now["technicians"] if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff = names
            return str(len(self.hire) - len(self.fire))
        if "Technician name" in prompt:
            return self.hire[0]["name"]
        if "Specialty of" in prompt:
            return self.hire.pop(0)["specialty"]
        if "Who is leaving" in prompt:
            return self.fire.pop(0)
        return "1" if self.now["supplier"] == "Slippery Lakes" else "2"
