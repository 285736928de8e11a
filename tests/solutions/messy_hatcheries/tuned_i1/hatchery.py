import math

# name: fertiliser, feed, salt, days, demand, price
FISH = {
    "Clef Fins": (100, 12, 2, 2, 25, 250),
    "Timpani Snapper": (50, 9, 2, 1, 10, 350),
    "Andalusian Brim": (90, 6, 2, 0.5, 15, 250),
    "Plagal Cod": (100, 10, 2, 2, 20, 400),
    "Fugue Flounder": (200, 12, 2, 2.5, 30, 550),
    "Modal Bass": (300, 12, 6, 3, 50, 500),
}
ITEMS = ["fertiliser", "feed", "salt"]
LOSS = {"fertiliser": 40, "feed": 10, "salt": 0}
KEEP = {"fertiliser": 0.1 / 1000, "feed": 1, "salt": 1}
VENDORS = [
    ("Slippery Lakes", {"fertiliser": 0.3 / 1000, "feed": 0.1, "salt": 0.05}),
    ("Scaly Wholesaler", {"fertiliser": 0.2 / 1000, "feed": 0.4, "salt": 0.25}),
]


def get_number(text, low, high):
    while True:
        try:
            n = int(input(text))
            if low <= n <= high:
                return n
        except ValueError:
            pass
        print("Not valid, try again")


class Warehouse:
    def __init__(self, name, fertiliser, feed, salt):
        self.name = name
        self.capacity = {"fertiliser": fertiliser, "feed": feed, "salt": salt}
        self.stock = dict(self.capacity)

    def depreciate(self):
        for item in ITEMS:
            lost = math.ceil(self.stock[item] * LOSS[item] / 100)
            self.stock[item] -= min(lost, self.stock[item])


class Hatchery:
    def __init__(self):
        self.name = "Eastbrook"
        self.cash = 10000
        self.techs = {}
        self.main = Warehouse("Main", 20000, 400, 200)
        self.aux = Warehouse("Auxilliary", 10000, 200, 100)

    def total(self, item):
        return self.main.stock[item] + self.aux.stock[item]

    def staffing(self, quarter):
        print("Positive number adds technicians, negative removes, 0 keeps the same.")
        have = len(self.techs)
        change = get_number(">>> Change in technicians: ", 1 - have, 5 - have)
        speciality = None
        for i in range(change):
            name = input(">>> Name of new technician: ").strip()
            while name == "" or name in self.techs:
                name = input(">>> Need a different name: ").strip()
            typed = input(">>> Speciality (fish name, or blank): ").strip().title()
            if typed in FISH:
                speciality = typed
            self.techs[name] = speciality
            print("Hired " + name + ", weekly rate=500 in quarter", quarter)
        for i in range(-change):
            name = input(">>> Name to let go: ").strip()
            while name not in self.techs:
                name = input(">>> Nobody called that. Name to let go: ").strip()
            del self.techs[name]
            print("Let go " + name + ", weekly rate=500 in quarter", quarter)

    def weeks_for(self, fish, amount):
        weeks = amount * FISH[fish][3] / 5
        expert = 9 * list(self.techs.values()).count(fish)
        if weeks <= expert * 1.5:
            return weeks / 1.5
        return weeks - expert * 0.5

    def sales(self):
        weeks = 9 * len(self.techs)
        available = {item: self.total(item) for item in ITEMS}
        for fish, data in FISH.items():
            amount = get_number("Fish " + fish + ", how many of " + str(data[4]), 0, data[4])
            need = {ITEMS[i]: data[i] * amount for i in range(3)}
            work = self.weeks_for(fish, amount)
            no_time = work > weeks + 0.000001
            no_stock = any(need[item] > available[item] for item in ITEMS)
            if no_time or no_stock:
                print(f"Fish {fish}, demand {data[4]}, sell {amount}: 0")
                if no_time:
                    print(f"    Not enough labour: required {work} weeks, available {weeks}")
                if no_stock:
                    print("    Not enough ingredients:")
                    for item in ITEMS:
                        print(f"        {item} need {need[item]}, storage {available[item]}")
                continue
            weeks -= work
            for item in ITEMS:
                first = min(need[item], self.main.stock[item])
                self.main.stock[item] -= first
                self.aux.stock[item] = max(0, self.aux.stock[item] - (need[item] - first))
            self.cash += amount * data[5]
            print(f"Fish {fish}, demand {data[4]}, sell {amount}: {amount}")

    def payments(self):
        for name in self.techs:
            self.cash -= 500 * 12
            print(f"Paid {name}, weekly rate=500 amount {500 * 12}")
        self.cash -= 1500
        print("Paid rent/utilities 1500")
        for w in (self.main, self.aux):
            for item in ITEMS:
                cost = w.stock[item] * KEEP[item]
                self.cash -= cost
                print(f"Warehouse {w.name}: {item.capitalize()} cost {cost}")

    def restock(self):
        print("List of Vendors")
        for i in range(2):
            print(f" {i + 1}. {VENDORS[i][0]}")
        pick = get_number(">>> Number of the vendor to buy from: ", 1, 2) - 1
        for w, prices in ((self.main, VENDORS[pick][1]), (self.aux, VENDORS[pick - 1][1])):
            for item in ITEMS:
                cost = (w.capacity[item] - w.stock[item]) * prices[item]
                if cost > self.cash:
                    print(f"Can't restock {item}, need {cost} but only have {self.cash}")
                    print("Ran out of money filling warehouse", w.name)
                    return False
                self.cash -= cost
                w.stock[item] = w.capacity[item]
        return True

    def show(self):
        print(f"Hatchery Name: {self.name}, Cash: {self.cash:.2f}")
        for w in (self.main, self.aux):
            print("  Warehouse", w.name)
            for item in ITEMS:
                print(f"    {item.capitalize()}, {w.stock[item]} (capacity={w.capacity[item]})")
        print("  Technicians")
        for name in self.techs:
            print(f"    Technician {name}, weekly rate=500")


def main():
    text = input("Please enter number of quarters (8): ")
    quarters = int(text) if text.isdigit() else 8
    h = Hatchery()
    for q in range(1, quarters + 1):
        print("=" * 32)
        print(f"====== SIMULATING quarter {q} ======")
        print("=" * 32)
        h.staffing(q)
        h.sales()
        h.payments()
        ok = h.cash >= 0
        if ok:
            h.main.depreciate()
            h.aux.depreciate()
            ok = h.restock()
        if not ok:
            print("Went bankrupt in quarter", q)
            print(f"====== FINAL STATE quarter {q + 1} ======")
            h.show()
            return
        h.show()
        print("END OF QUARTER", q)
        print()


main()
