class Typist:
    def __init__(self, quarters):
        self.keys, staff = [str(len(quarters))], []
        for quarter in quarters:
            wanted = {t["name"]: t["specialty"] for t in quarter["technicians"]}
            self.keys.append(str(len(wanted) - len(staff)))
            for name in wanted:
                if name not in staff:
                    self.keys += [name, wanted[name]]
            self.keys += [name for name in staff if name not in wanted]
            staff = list(wanted)
            self.keys.append("1" if quarter["supplier"] == "Slippery Lakes" else "2")

    def answer(self, screen):
        return self.keys.pop(0)
