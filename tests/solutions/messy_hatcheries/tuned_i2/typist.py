SPECIES = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff = quarters, -1, []

    def answer(self, screen):
        prompt = screen.rstrip("\n").split("\n")[-1]
        if "How many quarters" in prompt:
            return str(len(self.quarters))
        if "How many to add" in prompt:
            self.q += 1
            wanted = self.quarters[self.q]["technicians"]
            names = [t["name"] for t in wanted]
            self.hire = [t for t in wanted if t["name"] not in self.staff]
            self.fire = [n for n in self.staff if n not in names]
            self.staff = names
            return str(len(self.hire) - len(self.fire))
        if "joining" in prompt:
            return self.hire[0]["name"]
        if "speciality" in prompt:
            specialty = self.hire.pop(0)["specialty"]
            return str(SPECIES.index(specialty) + 1 if specialty else 0)
        if "leaving" in prompt:
            return self.fire.pop(0)
        now = self.quarters[self.q]
        if "quantity to sell" in prompt:
            if "Try a smaller" in screen or "Please type" in screen:
                return "0"
            return str(now["sell"].get(prompt.split(" (")[0].replace("Bream", "Brim"), 0))
        if "vendor" in prompt:
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(prompt)
