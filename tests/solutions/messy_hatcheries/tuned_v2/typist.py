SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        keys, before = [str(len(quarters))], []
        for quarter in quarters:
            now = {t["name"]: t["specialty"] for t in quarter["technicians"]}
            for name in before:
                if name not in now:
                    keys += ["dismiss", name, "yes"]
            for name, specialty in now.items():
                if name not in before:
                    keys += ["hire", name, specialty or "none"]
            keys.append("done")
            keys += [str(quarter["sell"].get(s, 0)) for s in SPECIES]
            keys.append("1" if quarter["supplier"] == "Slippery Lakes" else "2")
            before = list(now)
        self.keys = iter(keys)

    def answer(self, screen):
        if "Please try a smaller number" in screen:
            return "0"
        return next(self.keys)
