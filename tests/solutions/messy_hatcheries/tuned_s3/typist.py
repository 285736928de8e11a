class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.new = quarters, 0, [], None

    def answer(self, screen):
        prompt = screen.strip().split("\n")[-1]
        if prompt.startswith("how many quarters"):
            return str(len(self.quarters))
        now = self.quarters[self.q]
        names = [t["name"] for t in now["technicians"]]
        hire = [t for t in now["technicians"] if t["name"] not in self.staff]
        fire = [n for n in self.staff if n not in names]
        if prompt.startswith("how many techs"):
            return str(len(hire) - len(fire))
        if prompt == "name to add?":
            self.new = hire[0]
            self.staff.append(self.new["name"])
            return self.new["name"]
        if prompt.startswith("what fish"):
            return self.new["specialty"].lower()
        if prompt == "name to remove?":
            self.staff.remove(fire[0])
            return fire[0]
        if prompt.startswith("which vendor"):
            self.q += 1
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        if "cant do that" in screen:
            return "0"
        return str({k.lower(): v for k, v in now["sell"].items()}.get(prompt[len("how many ") : -1], 0))
