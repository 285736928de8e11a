class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "number of quarters" in prompt:
            return str(len(self.quarters))
        if "Change in technicians" in prompt:
            self.q += 1
            wanted = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in wanted]
            self.hire = [t for t in wanted if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff = names
            return str(len(self.hire) - len(self.fire))
        if "new technician" in prompt:
            return self.hire[0]["name"]
        if "Speciality" in prompt:
            return self.hire.pop(0)["specialty"]
        if "let go" in prompt:
            return self.fire.pop(0)
        now = self.quarters[self.q]
        if "how many of" in prompt:
            if "Not valid" in screen:
                return "0"
            return str(now["sell"].get(prompt[5:].split(",")[0], 0))
        if "vendor" in prompt:
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(prompt)
