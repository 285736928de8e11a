class Typist:
    def __init__(self, quarters):
        self.qs, self.i, self.staff, self.todo = quarters, -1, [], []

    def answer(self, screen):
        p = screen.rstrip().split("\n")[-1]
        if "number of quartals" in p:
            return str(len(self.qs))
        if "#### Quartal" in screen:
            self.i += 1
            ts = self.qs[self.i]["technicians"]
            names = [t["name"] for t in ts]
            for t in ts:
                if t["name"] not in self.staff:
                    self.todo += ["add " + t["name"], t["specialty"]]
            self.todo += ["rm " + n for n in self.staff if n not in names] + ["ok"]
            self.staff = names
        if self.todo:
            return self.todo.pop(0)
        q = self.qs[self.i]
        if "vendor [" in p:
            return q["supplier"].split()[0].lower()
        return "0" if "rejected" in screen else str(q["sell"].get(p.split(" 0..")[0], 0))
