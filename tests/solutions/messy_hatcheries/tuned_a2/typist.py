class Typist:
    def __init__(self, quarters):
        self.keys, staff = [str(len(quarters))], []
        for quarter in quarters:
            names = [t["name"] for t in quarter["technicians"]]
            for t in quarter["technicians"]:
                if t["name"] not in staff:
                    self.keys += ["h", t["name"], t["specialty"] or ""]
            for name in staff:
                if name not in names:
                    self.keys += ["f", name]
            self.keys += ["", "1" if quarter["supplier"] == "Slippery Lakes" else "2"]
            staff = names

    def answer(self, screen):
        return self.keys.pop(0)
