import math
import sys

SPECIES = [
    {"name": "Clef Fins", "fertiliser": 0.1, "feed": 12, "salt": 2, "days": 2, "demand": 25, "price": 250},
    {"name": "Timpani Snapper", "fertiliser": 0.05, "feed": 9, "salt": 2, "days": 1, "demand": 10, "price": 350},
    {"name": "Andalusian Brim", "fertiliser": 0.09, "feed": 6, "salt": 2, "days": 0.5, "demand": 15, "price": 250},
    {"name": "Plagal Cod", "fertiliser": 0.1, "feed": 10, "salt": 2, "days": 2, "demand": 20, "price": 400},
    {"name": "Fugue Flounder", "fertiliser": 0.2, "feed": 12, "salt": 2, "days": 2.5, "demand": 30, "price": 550},
    {"name": "Modal Bass", "fertiliser": 0.3, "feed": 12, "salt": 6, "days": 3, "demand": 50, "price": 500},
]
MAIN_SIZE = {"fertiliser": 20, "feed": 400, "salt": 200}
AUX_SIZE = {"fertiliser": 10, "feed": 200, "salt": 100}
DECAY = {"fertiliser": 0.4, "feed": 0.1, "salt": 0}
STORAGE = {"fertiliser": 0.1, "feed": 1, "salt": 1}
VENDORS = {
    "Slippery Lakes": {"fertiliser": 0.3, "feed": 0.1, "salt": 0.05},
    "Scaly Wholesaler": {"fertiliser": 0.2, "feed": 0.4, "salt": 0.25},
}


def ask(question):
    print(question)
    return input().strip()


def ask_number(question):
    answer = ask(question)
    while not answer.isdigit():
        answer = ask("That is not a number, try again.")
    return int(answer)


class Hatchery:
    def __init__(self):
        self.quarter = 0
        self.money = 10000
        self.techs = []
        self.main = dict(MAIN_SIZE)
        self.aux = dict(AUX_SIZE)
        self.sold = {}

    def days_left(self, sold):
        left = 45 * len(self.techs)
        for fish in SPECIES:
            work = sold.get(fish["name"], 0) * fish["days"]
            for tech in self.techs:
                if tech[1] == fish["name"]:
                    spent = min(45, work * 2 / 3)
                    left -= spent
                    work -= spent * 1.5
            left -= work
        return round(left, 4) + 0.0

    def status(self, title):
        print("+" + "-" * 58)
        print("| QUARTER %d STATUS - %s" % (self.quarter, title))
        print("| Money       : £%.2f" % self.money)
        print("| Technicians : " + (", ".join("%s [%s]" % (t[0], t[1] or "general") for t in self.techs) or "nobody"))
        print("| Days free   : %.1f of %d" % (self.days_left(self.sold), 45 * len(self.techs)))
        print("| Fish sold   : " + (", ".join("%s x%d" % s for s in self.sold.items()) or "none"))
        print("|               %12s %10s %10s" % ("fertiliser L", "feed kg", "salt kg"))
        for label, house in ("Main", self.main), ("Auxiliary", self.aux):
            print("| %-11s : %12.2f %10d %10d" % (label, house["fertiliser"], house["feed"], house["salt"]))
        print("+" + "-" * 58)

    def bankrupt(self, why):
        print("!!! BANKRUPT !!! " + why)
        self.status("game over")
        sys.exit()

    def staffing(self):
        while True:
            choice = ask("Type H to hire, D to dismiss or C to continue.").upper()
            names = [t[0] for t in self.techs]
            if choice == "H":
                name = ask("What is the new technician called?")
                if len(names) >= 5 or name in names:
                    print("You can have up to 5 technicians, all with different names.")
                    continue
                for i in range(6):
                    print("  %d) %s" % (i + 1, SPECIES[i]["name"]))
                pick = ask_number("Which species is their speciality? Type 0 for none.")
                self.techs.append([name, SPECIES[pick - 1]["name"] if 1 <= pick <= 6 else None])
                print(name, "has joined the team.")
            elif choice == "D":
                name = ask("Who do you want to dismiss?")
                if len(names) <= 1 or name not in names:
                    print("You can't dismiss", name)
                    continue
                del self.techs[names.index(name)]
                self.money += 500 * 12
                print(name, "has left the team.")
            elif choice == "C":
                if names:
                    return
                print("You need at least one technician.")

    def take(self, supply, amount):
        if self.main[supply] >= amount:
            self.main[supply] = round(self.main[supply] - amount, 3)
        else:
            self.main[supply] = 0
            rest = amount - self.main[supply]
            self.aux[supply] = max(0, round(self.aux[supply] - rest, 3))

    def selling(self):
        for fish in SPECIES:
            n = ask_number("How many %s do you want to sell? Customers want %d." % (fish["name"], fish["demand"]))
            if n == 0:
                continue
            plan = dict(self.sold)
            plan[fish["name"]] = n
            problems = []
            if n > fish["demand"]:
                problems.append("not enough customers")
            for supply in MAIN_SIZE:
                if round(n * fish[supply], 3) > round(self.main[supply] + self.aux[supply], 3):
                    problems.append("not enough " + supply)
            if self.days_left(plan) < 0:
                problems.append("not enough working days")
            if problems:
                print("Sorry, that order was refused: " + " and ".join(problems) + ".")
                continue
            for supply in MAIN_SIZE:
                self.take(supply, n * fish[supply])
            self.sold = plan
            self.money += n * fish["price"]
            print("You sold %d %s for £%d." % (n, fish["name"], n * fish["price"]))

    def paying(self):
        for tech in self.techs:
            self.money -= 6000
            print("Paid %s £6000." % tech[0])
        self.money -= 1500
        print("Paid the fixed cost of £1500.")
        if round(self.money, 6) < 0:
            self.bankrupt("The bills could not be paid.")
        for label, house in ("main", self.main), ("auxiliary", self.aux):
            cost = 0
            for supply in house:
                cost += house[supply] * STORAGE[supply]
            self.money -= cost
            print("Paid £%.2f for storage in the %s warehouse." % (cost, label))

    def spoiling(self):
        for supply in DECAY:
            lost = math.ceil(round(self.main[supply] * DECAY[supply], 6))
            self.main[supply] = max(0, round(self.main[supply] - lost, 3))
            lost = math.ceil(round(self.main[supply] * DECAY[supply], 6))
            self.aux[supply] = max(0, round(self.aux[supply] - lost, 3))
        print("Some supplies have gone off.")

    def buying(self):
        vendor = ""
        while vendor not in VENDORS:
            vendor = ask("Which vendor do you want, Slippery Lakes or Scaly Wholesaler?").title()
        bill = 0
        for supply in MAIN_SIZE:
            missing = MAIN_SIZE[supply] - self.main[supply] + AUX_SIZE[supply] - self.aux[supply]
            bill += missing * VENDORS[vendor][supply]
        print("%s wants £%.2f to fill the warehouses." % (vendor, bill))
        if round(self.money - bill, 6) < 0:
            self.bankrupt("The vendor could not be paid.")
        self.money -= bill
        self.main = dict(MAIN_SIZE)
        self.aux = dict(AUX_SIZE)


game = Hatchery()
print("Welcome to my Fish Hatchery Simulator!")
answer = ask("How many quarters do you want to play? Press Enter for 8.")
steps = [("staffing", game.staffing), ("selling", game.selling), ("payments", game.paying),
         ("spoilage", game.spoiling), ("restocking", game.buying)]
for quarter in range(int(answer) if answer.isdigit() else 8):
    game.quarter = quarter + 1
    game.sold = {}
    for title, step in steps:
        print()
        game.status("before " + title)
        step()
        game.status("after " + title)
print("Well done, you finished with £%.2f!" % game.money)
