FISH = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]


class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.who = quarters, 0, [], None

    def answer(self, screen):
        prompt = screen.split("\n")[-1]
        if "How many quarters" in prompt:
            return str(len(self.quarters))
        now = self.quarters[self.q]
        wanted = {t["name"]: t["specialty"] for t in now["technicians"]}
        if "Crew time" in prompt:
            for name in wanted:
                if name not in self.staff:
                    self.staff.append(name)
                    self.who = name
                    return "h"
            for name in self.staff:
                if name not in wanted:
                    self.staff.remove(name)
                    self.who = name
                    return "f"
            return "g"
        if "lucky one" in prompt or "the plank" in prompt:
            return self.who
        if "Superpower" in prompt:
            return str(FISH.index(wanted[self.who]) + 1) if wanted[self.who] else "0"
        if "Sell how many" in prompt:
            return "0" if "NOPE!" in screen else str(now["sell"].get(next(f for f in FISH if f in prompt), 0))
        if "Which shop" in prompt:
            self.q += 1
            return "1" if now["supplier"] == "Slippery Lakes" else "2"
        raise ValueError(prompt)
