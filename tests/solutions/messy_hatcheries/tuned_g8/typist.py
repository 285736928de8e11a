FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.keys = [len(quarters)]
        staff = []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            new = [t for t in q["technicians"] if t["name"] not in staff]
            gone = [n for n in staff if n not in names]
            self.keys.append(len(new))
            for t in new:
                self.keys += [t["name"], FISH.index(t["specialty"]) + 1 if t["specialty"] else 0]
            if not new and len(staff) > 1:
                self.keys += [len(gone), *gone]
            staff = names
            self.keys += [q["sell"].get(f, 0) for f in FISH]
            self.keys.append(1 if q["supplier"] == "Slippery Lakes" else 2)

    def answer(self, screen):
        return str(self.keys.pop(0))
