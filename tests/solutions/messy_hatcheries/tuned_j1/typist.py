SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.index, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "number of quarters" in prompt:
            return str(len(self.quarters))
        if "Change in technicians" in prompt:
            self.index += 1
            self.now = self.quarters[self.index]
            names = [t["name"] for t in self.now["technicians"]]
            self.hire = [t for t in self.now["technicians"] if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff, self.orders = names, dict(self.now["sell"])
            return str(len(self.hire) - len(self.fire))
        if "new technician" in prompt:
            return self.hire[0]["name"]
        if "Speciality number" in prompt:
            specialty = self.hire.pop(0)["specialty"]
            return str(SPECIES.index(specialty) + 1 if specialty else 0)
        if "let go" in prompt:
            return self.fire.pop(0)
        if "vendor" in prompt:
            return "1" if self.now["supplier"] == "Slippery Lakes" else "2"
        return str(self.orders.pop(next(s for s in SPECIES if s in prompt), 0))
