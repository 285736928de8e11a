SHORT = {
    "Clef Fins": "clef",
    "Timpani Snapper": "timpani",
    "Andalusian Brim": "brim",
    "Plagal Cod": "cod",
    "Fugue Flounder": "flounder",
    "Modal Bass": "bass",
}


class Typist:
    """The program never asks again after a refusal, so the keys are known in advance."""

    def __init__(self, quarters):
        keys, staff = [str(len(quarters))], []
        for quarter in quarters:
            now = [t["name"] for t in quarter["technicians"]]
            for t in quarter["technicians"]:
                if t["name"] not in staff:
                    keys += ["h", t["name"], SHORT.get(t["specialty"], "")]
            for name in staff:
                if name not in now:
                    keys += ["f", name]
            staff = now
            keys.append("")
            keys += [str(quarter["sell"].get(fish, 0)) for fish in SHORT]
            keys.append("1" if quarter["supplier"] == "Slippery Lakes" else "2")
        self.keys = iter(keys)

    def answer(self, screen):
        return next(self.keys)
