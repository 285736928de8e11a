class Typist:
    def __init__(self, quarters):
        self.quarters = quarters
        self.q = -1
        self.staff = []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if prompt.startswith("Number of quarters"):
            return str(len(self.quarters))
        if prompt.startswith("Change in headcount"):
            self.q += 1
            wanted = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in wanted]
            self.hire = [t for t in wanted if t["name"] not in self.staff]
            self.leave = [n for n in self.staff if n not in names]
            self.staff = names
            return str(len(self.hire) - len(self.leave))
        now = self.quarters[self.q]
        if prompt.startswith("Name of new employee"):
            self.new = self.hire.pop(0)
            return self.new["name"]
        if prompt.startswith("Specialist species"):
            return self.new.get("specialty") or ""
        if prompt.startswith("Name of leaver"):
            return self.leave.pop(0)
        if prompt.startswith("Units of "):
            return str(now["sell"].get(prompt[len("Units of ") :].split(" (")[0], 0))
        if prompt.startswith("Supplier"):
            return "A" if now["supplier"] == "Slippery Lakes" else "B"
        raise ValueError("unknown prompt: " + prompt)
