SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        keys, before = [str(len(quarters))], {}
        for quarter in quarters:
            now = {t["name"]: t["specialty"] for t in quarter["technicians"]}
            keys += ["-" + name for name in before if now.get(name) != before[name]]
            for name, specialty in now.items():
                if before.get(name) != specialty:
                    keys += ["+" + name, str(SPECIES.index(specialty) + 1 if specialty else 0)]
            keys.append("")
            keys += [str(quarter["sell"].get(s, 0)) for s in SPECIES]
            keys.append("1" if quarter["supplier"] == "Slippery Lakes" else "2")
            before = now
        self.keys = iter(keys)

    def answer(self, screen):
        return next(self.keys)
