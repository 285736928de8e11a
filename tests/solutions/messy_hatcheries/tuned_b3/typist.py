FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.queue = quarters, -1, [], []

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "How many quarters" in prompt:
            return str(len(self.quarters))
        if "Crew change" in prompt:
            self.q += 1
            techs = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in techs]
            self.queue = [n for n in self.staff if n not in names]
            for t in techs:
                if t["name"] not in self.staff:
                    self.queue += [t["name"], str(FISH.index(t["specialty"]) + 1 if t["specialty"] else 0)]
            change, self.staff = len(names) - len(self.staff), names
            return str(change)
        if self.queue:
            return self.queue.pop(0)
        now = self.quarters[self.q]
        if "Which shop" in prompt:
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        if "No can do" in screen:
            return "0"
        return str(now["sell"].get(next(f for f in FISH if f in prompt), 0))
