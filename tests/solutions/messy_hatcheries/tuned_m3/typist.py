import re


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.queue = quarters, -1, [], []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if prompt.startswith("For how many quarters"):
            return str(len(self.quarters))
        if prompt.startswith("How many technicians"):
            self.q += 1
            team = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in team]
            self.queue = [n for n in self.staff if n not in names]
            for t in team:
                if t["name"] not in self.staff:
                    self.queue += [t["name"], t["specialty"] or ""]
            self.staff, self.asked = names, set()
            return str(len(names))
        quarter = self.quarters[self.q]
        order = re.match(r"There is demand for \d+ (.+?)\. How many", prompt)
        if order:
            if order[1] in self.asked:
                return "0"
            self.asked.add(order[1])
            return str(quarter["sell"].get(order[1], 0))
        if "select a vendor" in prompt:
            return "1" if quarter["supplier"] == "Slippery Lakes" else "2"
        return self.queue.pop(0)
