class Typist:
    def __init__(self, quarters):
        self.keys, staff = [str(len(quarters))], []
        for quarter in quarters:
            names = [t["name"] for t in quarter["technicians"]]
            for t in quarter["technicians"]:
                if t["name"] not in staff:
                    self.keys += ["E", t["name"], t["specialty"] or ""]
            for name in staff:
                if name not in names:
                    self.keys += ["D", name]
            staff = names
            self.keys += ["C", "1" if quarter["supplier"] == "Slippery Lakes" else "2"]

    def answer(self, screen):
        return self.keys.pop(0)
