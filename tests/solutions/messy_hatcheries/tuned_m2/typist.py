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
            staff = names
            self.keys.append("d")
            for fish in [
                "Clef Fins",
                "Timpani Snapper",
                "Andalusian Brim",
                "Plagal Cod",
                "Fugue Flounder",
                "Modal Bass",
            ]:
                self.keys.append(str(quarter["sell"].get(fish, 0)))
            self.keys.append("a" if quarter["supplier"] == "Slippery Lakes" else "b")

    def answer(self, screen):
        return self.keys.pop(0)
