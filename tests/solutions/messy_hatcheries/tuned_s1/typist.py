import re


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.new = quarters, 0, [], None

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "How many quarters" in prompt:
            return str(len(self.quarters))
        now = self.quarters[self.q]
        names = [t["name"] for t in now["technicians"]]
        hire = [t for t in now["technicians"] if t["name"] not in self.staff]
        fire = [n for n in self.staff if n not in names]
        if "about your team" in prompt:
            return "hire" if hire else "dismiss" if fire else "continue"
        if "colleague called" in prompt:
            self.new = hire[0]
            self.staff.append(self.new["name"])
            return self.new["name"]
        if "special talent" in prompt:
            return self.new["specialty"]
        if "goodbye to" in prompt:
            self.staff.remove(fire[0])
            return fire[0]
        if "shopping" in prompt:
            self.q += 1
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        if "can't take that order" in screen:
            return "0"
        return str(now["sell"].get(re.search(r"up to \d+ (.+?)\. How", prompt)[1], 0))
