FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.at, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]

        def yn(value):
            return "y" if value else "n"

        if "usual 8 quarters" in prompt:
            return yn(len(self.quarters) == 8)
        if "How many then" in prompt:
            return str(len(self.quarters))
        if "🌊 Season" in screen:
            self.at += 1
            team = self.quarters[self.at]["technicians"]
            names = [t["name"] for t in team]
            self.hire = [t for t in team if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff = names
        now = self.quarters[self.at]
        if "another deckhand" in prompt:
            return yn(self.hire)
        if "newbie called" in prompt:
            self.new = self.hire.pop(0)
            return self.new["name"]
        if "whizz" in prompt:
            return yn(self.new["specialty"])
        if "Which number" in prompt:
            return str(FISH.index(self.new["specialty"]) + 1)
        if "the boot" in prompt:
            return yn(self.fire)
        if "the plank" in prompt:
            return self.fire.pop(0)
        if "Flog any" in prompt:
            self.amount = now["sell"].get(next(f for f in FISH if f in prompt), 0)
            return yn(self.amount)
        if "How many fishies" in prompt:
            return str(self.amount)
        if "Top up" in prompt:
            return yn(now["supplier"] == "Slippery Lakes")
        raise ValueError(prompt)
