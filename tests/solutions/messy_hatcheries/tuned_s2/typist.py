import re

FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.new = quarters, 0, [], None

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if prompt.startswith("Quarters"):
            return str(len(self.quarters))
        now = self.quarters[self.q]
        names = [t["name"] for t in now["technicians"]]
        hire = [t for t in now["technicians"] if t["name"] not in self.staff]
        fire = [n for n in self.staff if n not in names]
        if prompt.startswith("(R)ecruit"):
            return "R" if hire else "K" if fire else "G"
        if prompt.startswith("Recruit name"):
            self.new = hire[0]
            self.staff.append(self.new["name"])
            return self.new["name"]
        if prompt.startswith("Perk"):
            return str(FISH.index(self.new["specialty"]) + 1) if self.new["specialty"] else "0"
        if prompt.startswith("Kick who"):
            self.staff.remove(fire[0])
            return fire[0]
        if prompt.startswith("SHOP"):
            self.q += 1
            return "A" if now["supplier"] == "Slippery Lakes" else "B"
        return str(now["sell"].get(re.match(r"SELL (.+?) \(", prompt)[1], 0))
