class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.todo = quarters, -1, [], []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if prompt.startswith("How many quarters"):
            return str(len(self.quarters))
        if "~~~ Start of quarter" in screen:
            self.q += 1
            self.now = self.quarters[self.q]
            names = [t["name"] for t in self.now["technicians"]]
            self.todo = []
            for t in self.now["technicians"]:
                if t["name"] not in self.staff:
                    self.todo += ["h", t["name"], t["specialty"] or ""]
            for name in self.staff:
                if name not in names:
                    self.todo += ["f", name]
            self.todo.append("c")
            self.staff = names
        if self.todo:
            return self.todo.pop(0)
        if prompt.startswith("Buy supplies"):
            return "a" if self.now["supplier"] == "Slippery Lakes" else "b"
        if " to sell?" in prompt:
            return str(self.now["sell"].get(prompt[len("How many ") : prompt.index(" to sell?")], 0))
        raise ValueError("unknown prompt: " + prompt)
