FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.keys, staff = [str(len(quarters))], []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            for t in q["technicians"]:
                if t["name"] not in staff:
                    self.keys += ["1", t["name"], str(FISH.index(t["specialty"]) + 1 if t["specialty"] else 0)]
            for n in staff:
                if n not in names:
                    self.keys += ["2", n]
            self.keys += ["3", "1" if q["supplier"] == "Slippery Lakes" else "2"]
            staff = names

    def answer(self, screen):
        return self.keys.pop(0)
