class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "accounting periods" in prompt:
            return str(len(self.quarters))
        if "Change in headcount" in prompt:
            self.q += 1
            wanted = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in wanted]
            self.hire = [t for t in wanted if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff = names
            return str(len(self.hire) - len(self.fire))
        if "New employee" in prompt:
            return self.hire[0]["name"]
        if "specialism" in prompt:
            return self.hire.pop(0)["specialty"] or ""
        if "redundant" in prompt:
            return self.fire.pop(0)
        now = self.quarters[self.q]
        if prompt.startswith("Units of "):
            return str(now["sell"].get(prompt[9:].split(" (")[0], 0))
        if prompt.startswith("Supplier"):
            return "A" if now["supplier"] == "Slippery Lakes" else "B"
        raise ValueError(prompt)
