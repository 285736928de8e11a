NAMES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters = quarters
        self.screen = ""
        self.keys = self.play()

    def answer(self, screen):
        self.screen = screen
        return str(next(self.keys))

    def play(self):
        yield len(self.quarters)
        old = {}
        for q in self.quarters:
            new = {t["name"]: t["specialty"] or "" for t in q["technicians"]}
            hire = [n for n in new if n not in old]
            fire = [n for n in old if n not in new]
            for n in hire:
                if "hire somebody?" in self.screen:
                    yield "yes"
                yield n
                yield new[n]
            if "hire somebody?" in self.screen:
                yield "no"
            for n in fire:
                yield "yes"
                yield n
            if "let somebody go?" in self.screen:
                yield "no"
            for f in NAMES:
                yield q["sell"].get(f, 0)
            yield q["supplier"]
            old = new
