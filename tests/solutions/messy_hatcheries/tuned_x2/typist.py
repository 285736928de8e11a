class Typist:
    def __init__(self, quarters):
        self.keys = [str(len(quarters))]
        staff = []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            for t in q["technicians"]:
                if t["name"] not in staff:
                    self.keys += ["hire", t["name"], t["specialty"] or ""]
            for name in staff:
                if name not in names:
                    self.keys += ["dismiss", name]
            staff = names
            self.keys.append("proceed")
            for fish in [
                "Clef Fins",
                "Timpani Snapper",
                "Andalusian Brim",
                "Plagal Cod",
                "Fugue Flounder",
                "Modal Bass",
            ]:
                self.keys.append(str(q["sell"].get(fish, 0)))
            self.keys.append("a" if q["supplier"] == "Slippery Lakes" else "b")

    def answer(self, screen):
        return self.keys.pop(0)
