import re


class Typist:
    def __init__(self, quarters):
        self.quarters, self.i, self.staff, self.tried, self.who = quarters, 0, [], set(), None

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "How many quarters" in prompt:
            return str(len(self.quarters))
        q = self.quarters[self.i]
        if "hire, dismiss" in prompt:
            for t in q["technicians"]:
                if t["name"] not in self.staff and len(self.staff) < 5:
                    self.who = t
                    self.staff.append(t["name"])
                    return "hire"
            for name in self.staff:
                if name not in [t["name"] for t in q["technicians"]]:
                    self.who = {"name": name}
                    self.staff.remove(name)
                    return "dismiss"
            return "carry on"
        if prompt.startswith("Who "):
            return self.who["name"]
        if "know best" in prompt:
            return self.who["specialty"] or ""
        m = re.search(r"How many (.+) go to market", prompt)
        if m:
            if m[1] in self.tried:
                return "0"
            self.tried.add(m[1])
            return str(q["sell"].get(m[1], 0))
        if "lorry" in prompt:
            self.i, self.tried = self.i + 1, set()
            return "1" if q["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(prompt)
