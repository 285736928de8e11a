FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.keys = [str(len(quarters))]
        staff = []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            for t in q["technicians"]:
                if t["name"] not in staff:
                    self.keys += ["1", t["name"], str(FISH.index(t["specialty"]) + 1 if t["specialty"] else 0)]
            for name in staff:
                if name not in names:
                    self.keys += ["2", name]
            staff = names
            self.keys.append("3")
            self.keys += [str(q["sell"].get(f, 0)) for f in FISH]
            self.keys.append("1" if q["supplier"] == "Slippery Lakes" else "2")

    def answer(self, screen):
        if "ERROR" in screen and "would you like to sell" in screen:
            return "0"
        return self.keys.pop(0)
