import re


class Typist:
    def __init__(self, quarters):
        self.quarters, self.at, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if "how many quaters" in prompt:
            return str(len(self.quarters))
        if "how many technican" in prompt:
            self.at += 1
            team = self.quarters[self.at]["technicians"]
            names = [t["name"] for t in team]
            self.hire = [t for t in team if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff, self.asked = names, set()
            return str(len(self.hire) - len(self.fire))
        if "name of new person" in prompt:
            self.new = self.hire.pop(0)
            return self.new["name"]
        if "specalist for" in prompt:
            return self.new["specialty"] or ""
        if "who must go away" in prompt:
            return self.fire.pop(0)
        quarter = self.quarters[self.at]
        if "how much you sell" in prompt:
            fish = re.match(r"(.*) \(peoples", prompt)[1]
            if fish in self.asked:
                return "0"
            self.asked.add(fish)
            return str(quarter["sell"].get(fish, 0))
        if "from who you buy" in prompt:
            return "1" if quarter["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(f"unknown prompt: {prompt}")
