class Typist:
    def __init__(self, quarters):
        self.keys = [str(len(quarters))]
        staff = []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            for t in q["technicians"]:
                if t["name"] not in staff:
                    self.keys += ["c", t["name"], t["specialty"]]
            for n in staff:
                if n not in names:
                    self.keys += ["d", n]
            staff = names
            self.keys.append("n")
            for f in ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]:
                self.keys.append(str(q["sell"].get(f, 0)))
            self.keys.append("A" if q["supplier"] == "Slippery Lakes" else "B")

    def answer(self, screen):
        return self.keys.pop(0)
