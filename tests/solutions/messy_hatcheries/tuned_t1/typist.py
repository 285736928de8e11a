FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.new = quarters, 0, [], None

    def answer(self, screen):
        prompt = screen.rsplit("\n", 1)[-1]
        if prompt.startswith("Number of quarters"):
            return str(len(self.quarters))
        now = self.quarters[self.q]
        hire = [t for t in now["technicians"] if t["name"] not in self.staff]
        gone = [n for n in self.staff if n not in [t["name"] for t in now["technicians"]]]
        if prompt.startswith("H = hire"):
            return "H" if hire and len(self.staff) < 5 else "D" if gone else "C"
        if prompt.startswith("Name of new"):
            self.new = hire[0]
            self.staff.append(self.new["name"])
            return self.new["name"]
        if prompt.startswith("Speciality"):
            return str(FISH.index(self.new["specialty"]) + 1) if self.new.get("specialty") else "0"
        if prompt.startswith("Name of technician"):
            self.staff.remove(gone[0])
            return gone[0]
        if prompt.startswith("Quantity of"):
            if "REJECTED" in screen:
                return "0"
            return str(now["sell"].get(next(f for f in FISH if f in prompt), 0))
        if prompt.startswith("Vendor no"):
            self.q += 1
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(prompt)
