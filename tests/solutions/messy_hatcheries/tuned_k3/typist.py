SHORT = {
    "Clef Fins": "clef",
    "Timpani Snapper": "timp",
    "Andalusian Brim": "brim",
    "Plagal Cod": "cod",
    "Fugue Flounder": "flou",
    "Modal Bass": "bass",
}


class Typist:
    def __init__(self, quarters):
        self.quarters, self.at, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if prompt.startswith("n [8]"):
            return str(len(self.quarters))
        if "\n#" in screen:
            self.at += 1
            now = self.quarters[self.at]
            names = [t["name"] for t in now["technicians"]]
            self.hire = [t for t in now["technicians"] if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff = names
            self.orders = {SHORT[f]: n for f, n in now["sell"].items()}
        if prompt.startswith("+name"):
            if self.hire:
                return "+" + self.hire[0]["name"]
            return "-" + self.fire.pop(0) if self.fire else ""
        if prompt.startswith("spec"):
            return SHORT.get(self.hire.pop(0)["specialty"], "")
        if "<=" in prompt:
            return str(self.orders.pop(prompt.split()[0], 0))
        if prompt.startswith("1 slip"):
            return "1" if self.quarters[self.at]["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(prompt)
