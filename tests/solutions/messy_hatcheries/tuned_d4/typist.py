SHORT = {
    "Clef Fins": "clef",
    "Timpani Snapper": "timpani",
    "Andalusian Brim": "brim",
    "Plagal Cod": "cod",
    "Fugue Flounder": "flounder",
    "Modal Bass": "bass",
}


class Typist:
    def __init__(self, quarters):
        self.keys, staff = [str(len(quarters))], []
        for q in quarters:
            names = [t["name"] for t in q["technicians"]]
            for t in q["technicians"]:
                if t["name"] not in staff:
                    self.keys += ["h", t["name"], SHORT.get(t["specialty"], "")]
            for n in staff:
                if n not in names:
                    self.keys += ["f", n]
            staff = names
            self.keys += [""] + [str(q["sell"].get(f, 0)) for f in SHORT]
            self.keys.append("1" if q["supplier"] == "Slippery Lakes" else "2")

    def answer(self, screen):
        return self.keys.pop(0)
