import re


class Typist:
    def __init__(self, quarters):
        self.quarters, self.index, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if "how many quarters" in prompt:
            return str(len(self.quarters))
        if "add (+) or remove (-)" in prompt:
            self.index += 1
            self.now = self.quarters[self.index]
            names = [t["name"] for t in self.now["technicians"]]
            self.hire = [t for t in self.now["technicians"] if t["name"] not in self.staff]
            self.dismiss = [n for n in self.staff if n not in names]
            self.staff = names
            return str(len(self.hire) - len(self.dismiss))
        if "new technician's name" in prompt:
            self.new = self.hire.pop(0)
            return self.new["name"]
        if "specialty fish" in prompt:
            return self.new["specialty"] or ""
        if "name to remove" in prompt:
            return self.dismiss.pop(0)
        if match := re.search(r"Enter amount of (.+) \(max", prompt):
            return str(self.now["sell"].get(match[1], 0))
        if "Enter supplier" in prompt:
            return "A" if self.now["supplier"] == "Slippery Lakes" else "B"
        raise ValueError(f"unknown prompt: {prompt}")
