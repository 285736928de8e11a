class Typist:
    def __init__(self, quarters):
        keys, staff = [str(len(quarters))], []
        for quarter in quarters:
            names = [t["name"] for t in quarter["technicians"]]
            keys.append(str(len(names) - len(staff)))
            for t in quarter["technicians"]:
                if t["name"] not in staff:
                    keys += [t["name"], t["specialty"] or ""]
            keys += [name for name in staff if name not in names]
            staff = names
            keys.append("1" if quarter["supplier"] == "Slippery Lakes" else "2")
        self.keys = iter(keys)

    def answer(self, screen):
        return next(self.keys)
