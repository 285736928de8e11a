import re


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "How many quarters" in prompt:
            return str(len(self.quarters))
        if "like to hire" in prompt:
            self.q += 1
            team = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in team]
            self.new = [t for t in team if t["name"] not in self.staff]
            self.gone = [n for n in self.staff if n not in names]
            self.staff, self.asked = names, set()
            return str(len(self.new) - len(self.gone))
        if "technician called" in prompt:
            return self.new[0]["name"]
        if "especially good" in prompt:
            return self.new.pop(0)["specialty"] or ""
        if "has to leave" in prompt:
            return self.gone.pop(0)
        now = self.quarters[self.q]
        if m := re.search(r"How many (.+) shall we sell", prompt):
            if m[1] in self.asked:
                return "0"
            self.asked.add(m[1])
            return str(now["sell"].get(m[1], 0))
        if "buy from" in prompt:
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(prompt)
