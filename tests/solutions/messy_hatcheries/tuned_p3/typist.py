import re


class Typist:
    def __init__(self, quarters):
        self.quarters, self.index, self.staff, self.keys = quarters, -1, [], []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if self.keys:
            return self.keys.pop(0)
        if "number of quarters" in prompt:
            return str(len(self.quarters))
        if "'hire', 'fire' or 'done'" in prompt:
            self.index += 1
            self.now = self.quarters[self.index]
            names = [t["name"] for t in self.now["technicians"]]
            for t in self.now["technicians"]:
                if t["name"] not in self.staff:
                    self.keys += ["hire", t["name"]] + (["y", t["specialty"]] if t["specialty"] else ["n"])
            for name in self.staff:
                if name not in names:
                    self.keys += ["fire", name]
            self.staff = names
            self.keys.append("done")
            return self.keys.pop(0)
        if match := re.search(r"units to sell for (.+) \(demand", prompt):
            return str(self.now["sell"].get(match[1], 0))
        if "vendor name" in prompt:
            return self.now["supplier"]
        raise ValueError(f"unknown prompt: {prompt}")
