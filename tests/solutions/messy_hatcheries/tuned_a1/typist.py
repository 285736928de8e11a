FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.at, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if prompt.startswith("How many quarters"):
            return str(len(self.quarters))
        if prompt.startswith("Change in technicians"):
            self.at += 1
            team = self.quarters[self.at]["technicians"]
            names = [t["name"] for t in team]
            self.hire = [t for t in team if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff = names
            return str(len(self.hire) - len(self.fire))
        if prompt.startswith("Name of the new"):
            self.new = self.hire.pop(0)
            return self.new["name"]
        if prompt.startswith("Speciality number"):
            return str(FISH.index(self.new["specialty"]) + 1) if self.new["specialty"] else "0"
        if prompt.startswith("Name of the technician to let go"):
            return self.fire.pop(0)
        quarter = self.quarters[self.at]
        if prompt.startswith("Which vendor"):
            return "1" if quarter["supplier"] == "Slippery Lakes" else "2"
        if "how many to sell" in prompt:
            if "cannot be made" in screen:
                return "0"
            return str(quarter["sell"].get(prompt.split(" (")[0], 0))
        raise ValueError(f"unknown prompt: {prompt!r}")
