class Typist:
    def __init__(self, quarters):
        self.quarters, self.i, self.staff, self.todo = quarters, -1, [], []

    def answer(self, screen):
        p = screen.split("\n")[-1]
        if p.startswith("how many quarters"):
            return str(len(self.quarters))
        if p.startswith("hire, fire") and not self.todo:
            self.i += 1
            self.q = self.quarters[self.i]
            names = [t["name"] for t in self.q["technicians"]]
            for t in self.q["technicians"]:
                if t["name"] not in self.staff:
                    self.todo += ["hire", t["name"], t["specialty"] or ""]
            for n in self.staff:
                if n not in names:
                    self.todo += ["fire", n]
            self.todo.append("go")
            self.staff = names
        if self.todo:
            return self.todo.pop(0)
        if p.startswith("buy from"):
            return self.q["supplier"].split()[0].lower()
        return str(self.q["sell"].get(p[len("how many ") :].split("?")[0], 0))
