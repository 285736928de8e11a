class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.keys = quarters, -1, [], []

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if prompt == "quarters? ":
            return str(len(self.quarters))
        if prompt.startswith("hire, fire") and not self.keys:
            self.q += 1
            wanted = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in wanted]
            for t in wanted:
                if t["name"] not in self.staff:
                    self.keys += ["hire", t["name"], t["specialty"] or ""]
            for n in self.staff:
                if n not in names:
                    self.keys += ["fire", n]
            self.keys.append("go")
            self.staff = names
        if self.keys:
            return self.keys.pop(0)
        now = self.quarters[self.q]
        if prompt.startswith("slippery"):
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        if screen.startswith("no, "):
            return "0"
        return str(now["sell"].get(prompt[:-2].title(), 0))
