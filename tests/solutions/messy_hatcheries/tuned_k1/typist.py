class Typist:
    def __init__(self, quarters):
        self.quarters, self.at, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if "Number of quarters" in prompt:
            return str(len(self.quarters))
        if "Change in technicians" in prompt:
            self.at += 1
            team = self.quarters[self.at]["technicians"]
            names = [t["name"] for t in team]
            self.hire = [t for t in team if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff = names
            return str(len(self.hire) - len(self.fire))
        if "new technician" in prompt:
            return self.hire[0]["name"]
        if "Specialist species" in prompt:
            return self.hire.pop(0)["specialty"] or ""
        if "to dismiss" in prompt:
            return self.fire.pop(0)
        now = self.quarters[self.at]
        if prompt.startswith("Order for "):
            return str(now["sell"].get(prompt[10:].rstrip(": "), 0))
        if prompt.startswith("Vendor"):
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(prompt)
