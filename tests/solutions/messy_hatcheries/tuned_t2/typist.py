class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.new = quarters, -1, [], None

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if prompt.startswith("For how many quarters"):
            return str(len(self.quarters))
        if "A new quarter begins" in screen:
            self.q += 1
        now = self.quarters[self.q]
        if prompt.startswith("Say 'hire"):
            for name in self.staff:
                if name not in [t["name"] for t in now["technicians"]]:
                    self.staff.remove(name)
                    return "dismiss " + name
            for t in now["technicians"]:
                if t["name"] not in self.staff:
                    self.staff.append(t["name"])
                    self.new = t
                    return "hire " + t["name"]
            return "done"
        if prompt.startswith("In which species"):
            return self.new.get("specialty") or ""
        if prompt.startswith("How many "):
            return str(now["sell"].get(prompt[len("How many ") :].rstrip("? "), 0))
        if prompt.startswith("From whom"):
            return now["supplier"].split()[0]
        raise ValueError(prompt)
