class Typist:
    def __init__(self, quarters):
        keys, staff = [str(len(quarters))], []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            keys.append(str(len(names)))
            for t in q["technicians"]:
                if t["name"] not in staff:
                    keys += [t["name"], t["specialty"] or "NA"]
            keys += [n for n in staff if n not in names]
            staff = names
            for s in ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]:
                keys.append(str(q["sell"].get(s, 0)))
            keys.append(q["supplier"])
        self.keys = keys

    def answer(self, screen):
        return self.keys.pop(0)
