class Typist:
    def __init__(self, quarters):
        self.quarters, self.q, self.staff, self.who, self.fish = quarters, -1, [], None, None

    def answer(self, screen):
        prompt = screen.split("\n")[-1]

        def say(truth):
            return "yes" if truth else "no"

        if "standard 8 quarters" in prompt:
            return say(len(self.quarters) == 8)
        if "Number of quarters" in prompt:
            return str(len(self.quarters))
        if "ready to start quarter" in prompt:
            self.q += 1
        if "Are you ready" in prompt or "open for sales" in prompt:
            return "yes"
        now = self.quarters[self.q]
        wanted = {t["name"]: t["specialty"] for t in now["technicians"]}
        new = [n for n in wanted if n not in self.staff]
        old = [n for n in self.staff if n not in wanted]
        if "like to hire" in prompt:
            return say(new)
        if "like to dismiss" in prompt:
            return say(old)
        if "Name of the new" in prompt:
            self.who = new[0]
            self.staff.append(self.who)
            return self.who
        if "Name of the technician to dismiss" in prompt:
            self.staff.remove(old[0])
            return old[0]
        if "a specialist?" in prompt:
            return say(wanted[self.who])
        if "name of the species" in prompt:
            return wanted[self.who]
        if "sell any " in prompt:
            self.fish = prompt.split("sell any ")[1].split("?")[0]
            return say(now["sell"].get(self.fish))
        if "Quantity" in prompt:
            return str(now["sell"][self.fish])
        if "buy from" in prompt:
            return say(now["supplier"] in prompt)
        raise ValueError(prompt)
