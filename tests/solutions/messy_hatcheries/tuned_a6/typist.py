class Typist:
    def __init__(self, quarters):
        keys, staff = [str(len(quarters))], []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            for t in q["technicians"]:
                if t["name"] not in staff:
                    keys += ["h", t["name"], t["specialty"] or ""]
            for n in staff:
                if n not in names:
                    keys += ["f", n]
            staff = names
            keys.append("c")
            for s in ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]:
                keys.append(str(q["sell"].get(s, 0)))
            keys.append("A" if q["supplier"] == "Slippery Lakes" else "B")
        self.keys = keys

    def answer(self, screen):
        return self.keys.pop(0)
