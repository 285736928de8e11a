import re

SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.index, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if "number of quarters" in prompt:
            return str(len(self.quarters))
        if "technicians to hire" in prompt:
            self.index += 1
            self.now = self.quarters[self.index]
            names = [t["name"] for t in self.now["technicians"]]
            self.hire = [t for t in self.now["technicians"] if t["name"] not in self.staff]
            self.dismiss = [n for n in self.staff if n not in names]
            self.staff, self.asked = names, set()
            return str(len(self.hire))
        if "Enter technician name" in prompt:
            self.new = self.hire.pop(0)
            return self.new["name"]
        if "Enter speciality" in prompt:
            return str(SPECIES.index(self.new["specialty"]) + 1 if self.new["specialty"] else 0)
        if "technicians to dismiss" in prompt:
            return str(len(self.dismiss))
        if "name of technician to dismiss" in prompt:
            return self.dismiss.pop(0)
        if match := re.search(r"Enter quantity of (.+) to sell", prompt):
            if match[1] in self.asked:
                return "0"
            self.asked.add(match[1])
            return str(self.now["sell"].get(match[1], 0))
        if "vendor number" in prompt:
            return "1" if self.now["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(f"unknown prompt: {prompt}")
