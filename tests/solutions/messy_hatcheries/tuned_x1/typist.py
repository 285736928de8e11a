FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "Quarters to follow" in prompt:
            return str(len(self.quarters))
        if "Change in technicians" in prompt:
            self.q += 1
            team = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in team]
            self.hire = [t for t in team if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff, self.asked = names, set()
            return str(len(self.hire) - len(self.fire))
        if "new starter" in prompt:
            return self.hire[0]["name"]
        if "Specialty" in prompt:
            s = self.hire.pop(0)["specialty"]
            return str(FISH.index(s) + 1 if s else 0)
        if "leaver" in prompt:
            return self.fire.pop(0)
        now = self.quarters[self.q]
        if "Vendor" in prompt:
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        fish = next(f for f in FISH if f in prompt)
        if fish in self.asked:
            return "0"
        self.asked.add(fish)
        return str(now["sell"].get(fish, 0))
