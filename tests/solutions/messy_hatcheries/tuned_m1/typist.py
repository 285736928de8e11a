SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.queue = quarters, -1, [], []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if prompt.startswith("Number of quarters"):
            return str(len(self.quarters))
        if prompt.startswith("Change in staff"):
            self.q += 1
            team = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in team]
            self.queue = [n for n in self.staff if n not in names]
            for t in team:
                if t["name"] not in self.staff:
                    self.queue += [t["name"], str(SPECIES.index(t["specialty"]) + 1 if t["specialty"] else 0)]
            change, self.staff, self.asked = len(names) - len(self.staff), names, set()
            return f"{change:+d}" if change else "0"
        quarter = self.quarters[self.q]
        if prompt.startswith("n("):
            fish = prompt[2 : prompt.index(")")]
            if fish in self.asked:
                return "0"
            self.asked.add(fish)
            return str(quarter["sell"].get(fish, 0))
        if prompt.startswith("Vendor"):
            return "1" if quarter["supplier"] == "Slippery Lakes" else "2"
        return self.queue.pop(0)
