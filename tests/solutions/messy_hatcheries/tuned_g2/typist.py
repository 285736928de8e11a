SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters = quarters
        self.q = -1
        self.staff = []
        self.asked = set()

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if prompt.startswith("how many quarters"):
            return str(len(self.quarters))
        if "########## quarter" in screen:
            self.q += 1
            self.asked = set()
        now = self.quarters[self.q]
        names = [t["name"] for t in now["technicians"]]
        hire = [t for t in now["technicians"] if t["name"] not in self.staff]
        fire = [n for n in self.staff if n not in names]
        if prompt.startswith("h = hire"):
            return "h" if hire else "f" if fire else "d"
        if prompt.startswith("who do you want to hire"):
            self.new = hire[0]
            self.staff.append(self.new["name"])
            return self.new["name"]
        if prompt.startswith("which fish"):
            specialty = self.new.get("specialty")
            return str(SPECIES.index(specialty) + 1) if specialty else "0"
        if prompt.startswith("who do you want to fire"):
            self.staff.remove(fire[0])
            return fire[0]
        if prompt.startswith("buy from"):
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        for fish in SPECIES:
            if prompt.startswith("how many " + fish):
                if fish in self.asked:
                    return "0"
                self.asked.add(fish)
                return str(now["sell"].get(fish, 0))
        raise ValueError("unknown prompt: " + prompt)
