class Typist:
    """The program chooses its own sales, so the orders are not typed."""

    def __init__(self, quarters):
        self.quarters, self.q, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "number of quarters" in prompt:
            return str(len(self.quarters))
        if "technicians to hire" in prompt:
            self.q += 1
            wanted = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in wanted]
            self.hire = [t for t in wanted if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff = names
            return str(len(self.hire) - len(self.fire))
        if "hire name" in prompt:
            return self.hire[0]["name"]
        if "specialist in" in prompt:
            return self.hire.pop(0)["specialty"] or "none"
        if "fire name" in prompt:
            return self.fire.pop(0)
        if "vendor number" in prompt:
            return "1" if self.quarters[self.q]["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(prompt)
