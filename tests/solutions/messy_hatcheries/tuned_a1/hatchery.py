# Fish Hatchery Simulation


class Fish:
    def __init__(self, name, fertiliser, feed, salt, days, demand, price):
        self.name = name
        self.needs = {"fertiliser": fertiliser / 1000, "feed": feed, "salt": salt}
        self.days = days
        self.demand = demand
        self.price = price


class Technician:
    def __init__(self, name, speciality):
        self.name = name
        self.speciality = speciality
        self.weekly_rate = 500

    def describe(self):
        if self.speciality == "":
            return self.name + " (no speciality)"
        return self.name + " (specialist in " + self.speciality + ")"


class Vendor:
    def __init__(self, name, fertiliser, feed, salt):
        self.name = name
        self.prices = {"fertiliser": fertiliser, "feed": feed, "salt": salt}


SUPPLIES = ["fertiliser", "feed", "salt"]
UNITS = {"fertiliser": "litres", "feed": "kg", "salt": "kg"}
LOSS_PERCENT = {"fertiliser": 40, "feed": 10, "salt": 0}
STORAGE_RATE = {"fertiliser": 0.10, "feed": 1, "salt": 1}

ALL_FISH = [
    Fish("Clef Fins", 100, 12, 2, 2, 25, 250),
    Fish("Timpani Snapper", 50, 9, 2, 1, 10, 350),
    Fish("Andalusian Brim", 90, 6, 2, 0.5, 15, 250),
    Fish("Plagal Cod", 100, 10, 2, 2, 20, 400),
    Fish("Fugue Flounder", 200, 12, 2, 2.5, 30, 550),
    Fish("Modal Bass", 300, 12, 6, 3, 50, 500),
]
VENDORS = [Vendor("Slippery Lakes", 0.30, 0.10, 0.05), Vendor("Scaly Wholesaler", 0.20, 0.40, 0.25)]


def ask_number(question, lowest, highest, default=None):
    while True:
        text = input(question).strip()
        if text == "" and default is not None:
            return default
        try:
            number = int(text)
        except ValueError:
            print("That is not a whole number, please try again.")
            continue
        if lowest <= number <= highest:
            return number
        print(f"Please enter a number from {lowest} to {highest}.")


class Warehouse:
    def __init__(self, name, fertiliser, feed, salt):
        self.name = name
        self.capacity = {"fertiliser": fertiliser, "feed": feed, "salt": salt}
        self.stock = dict(self.capacity)

    def depreciate(self):
        for item in SUPPLIES:
            lost = round(self.stock[item] * LOSS_PERCENT[item] / 100)
            lost = min(lost, self.stock[item])
            self.stock[item] = round(self.stock[item] - lost, 3)
            print(f"  {self.name} warehouse lost {lost:g} {UNITS[item]} of {item}, {self.stock[item]:g} remaining")

    def show(self):
        print(f"  {self.name} warehouse")
        for item in SUPPLIES:
            print(f"    {item.capitalize()}: {self.stock[item]:g} {UNITS[item]} (capacity {self.capacity[item]})")


class Hatchery:
    def __init__(self):
        self.cash = 10000
        self.technicians = []
        self.main = Warehouse("Main", 20, 400, 200)
        self.aux = Warehouse("Auxiliary", 10, 200, 100)
        self.warehouses = [self.main, self.aux]
        self.sold = {}

    def find(self, name):
        for tech in self.technicians:
            if tech.name == name:
                return tech
        return None

    def hire(self):
        name = input("Name of the new technician: ").strip()
        while name == "" or self.find(name):
            print("The name is empty or already taken.")
            name = input("Name of the new technician: ").strip()
        for i in range(len(ALL_FISH)):
            print(f"  {i + 1}. {ALL_FISH[i].name}")
        choice = ask_number("Speciality number (0 for none): ", 0, 6)
        tech = Technician(name, ALL_FISH[choice - 1].name if choice else "")
        self.technicians.append(tech)
        print(f"Hired {tech.describe()}, weekly rate £{tech.weekly_rate}")

    def dismiss(self):
        tech = None
        while tech is None:
            tech = self.find(input("Name of the technician to let go: ").strip())
            if tech is None:
                print("Nobody with that name works here.")
        self.technicians.remove(tech)
        print(f"{tech.name} has left the hatchery.")

    def change_staff(self):
        count = len(self.technicians)
        print(f"\n--- Staff ---\nYou have {count} technician(s). You must have between 1 and 5.")
        change = ask_number("Change in technicians (e.g. 2 to hire, -1 to dismiss, 0 for none): ", 1 - count, 5 - count)
        for i in range(abs(change)):
            if change > 0:
                self.hire()
            else:
                self.dismiss()

    def days_for(self, orders):
        # days the team needs for all of these orders together
        days = 0
        for fish in ALL_FISH:
            work = orders.get(fish.name, 0) * fish.days
            experts = len([t for t in self.technicians if t.speciality == fish.name])
            quick = min(work, experts * 45 * 1.5)
            days += quick * 2 / 3 + work - quick
        return round(days, 6)

    def available(self, item):
        return round(self.main.stock[item] + self.aux.stock[item], 3)

    def take(self, item, amount):
        if self.main.stock[item] >= amount:
            self.main.stock[item] = round(self.main.stock[item] - amount, 3)
        else:
            self.main.stock[item] = 0
            missing = amount - self.main.stock[item]
            self.aux.stock[item] = max(0, round(self.aux.stock[item] - missing, 3))

    def try_order(self, fish, quantity):
        problems = []
        if quantity > fish.demand:
            problems.append(f"Not enough demand: customers only want {fish.demand}")
        orders = dict(self.sold)
        orders[fish.name] = quantity
        total_days = len(self.technicians) * 45
        before = self.days_for(self.sold)
        after = self.days_for(orders)
        if after > total_days:
            problems.append(f"Not enough labour: need {after - before:.2f} days, have {total_days - before:.2f}")
        needed = {}
        for item in SUPPLIES:
            needed[item] = round(fish.needs[item] * quantity, 3)
            if needed[item] > self.available(item):
                problems.append(f"Not enough {item}: need {needed[item]:g} {UNITS[item]}, have {self.available(item):g}")
        if problems:
            print("  Sorry, this order cannot be made.")
            for problem in problems:
                print("    " + problem)
            return False
        self.sold = orders
        self.cash += quantity * fish.price
        print(f"  Sold {quantity} {fish.name} at £{fish.price} each = £{quantity * fish.price}")
        for item in SUPPLIES:
            self.take(item, needed[item])
            print(f"    used {needed[item]:g} {UNITS[item]} of {item}, {self.available(item):g} left")
        print(f"    took {after - before:.2f} days, {total_days - after:.2f} left")
        return True

    def sell_fish(self):
        print(f"\n--- Sales ---\nYour team can work {len(self.technicians) * 45} days this quarter.")
        self.sold = {}
        start = self.cash
        for fish in ALL_FISH:
            while True:
                quantity = ask_number(f"{fish.name} (demand {fish.demand}, £{fish.price}) - how many to sell? ", 0, 100000)
                if quantity == 0:
                    print(f"  No {fish.name} sold.")
                    break
                if self.try_order(fish, quantity):
                    break
        print(f"Income from fish: £{self.cash - start:.2f}")
        print(f"Cash after sales: £{self.cash:.2f}")

    def pay_bills(self):
        print("\n--- Bills ---")
        for tech in self.technicians:
            wage = tech.weekly_rate * 12
            self.cash -= wage
            print(f"Paid {tech.name} £{wage}")
        self.cash -= 1500
        print("Paid rent and utilities £1500")
        for warehouse in self.warehouses:
            storage = 0
            for item in SUPPLIES:
                cost = warehouse.stock[item] * STORAGE_RATE[item]
                storage += cost
                print(f"  {warehouse.name} storage, {item}: {warehouse.stock[item]:g} {UNITS[item]} costs £{cost:.2f}")
        self.cash -= storage
        print(f"Paid storage £{storage:.2f}")
        print(f"Cash after bills: £{self.cash:.2f}")

    def restock(self):
        print("\n--- Restocking ---")
        for i in range(len(VENDORS)):
            p = VENDORS[i].prices
            print(f"  {i + 1}. {VENDORS[i].name}: fertiliser £{p['fertiliser']:.2f}/litre, feed £{p['feed']:.2f}/kg, salt £{p['salt']:.2f}/kg")
        vendor = VENDORS[ask_number("Which vendor do you want to buy from? ", 1, 2) - 1]
        bill = 0
        for warehouse in self.warehouses:
            for item in SUPPLIES:
                amount = warehouse.capacity[item] - warehouse.stock[item]
                price = amount * vendor.prices[item]
                bill += price
                print(f"  {warehouse.name} needs {amount:g} {UNITS[item]} of {item}: £{price:.2f}")
        print(f"Total bill from {vendor.name}: £{bill:.2f}")
        if self.cash < 0:
            print(f"You cannot pay {vendor.name}, you only have £{self.cash:.2f}.")
            return False
        self.cash -= bill
        for warehouse in self.warehouses:
            warehouse.stock = dict(warehouse.capacity)
        print("Both warehouses have been refilled.")
        return True

    def show(self, quarter):
        print(f"\n*** State of the hatchery after quarter {quarter} ***")
        print(f"  Cash: £{self.cash:.2f}")
        for warehouse in self.warehouses:
            warehouse.show()
        print("  Technicians")
        for tech in self.technicians:
            print(f"    {tech.describe()}, £{tech.weekly_rate} a week")

    def run_quarter(self):
        self.change_staff()
        self.sell_fish()
        self.pay_bills()
        if round(self.cash, 6) < 0:
            print("There is not enough money to cover the bills.")
            return False
        print("\n--- Depreciation ---")
        for warehouse in self.warehouses:
            warehouse.depreciate()
        return self.restock()


def main():
    print("Welcome to the Fish Hatchery Simulator!")
    quarters = ask_number("How many quarters do you want to simulate? (Enter for 8) ", 1, 1000, 8)
    hatchery = Hatchery()
    print(f"You start with £{hatchery.cash} and these supplies:")
    for warehouse in hatchery.warehouses:
        warehouse.show()
    for quarter in range(1, quarters + 1):
        print("\n" + "=" * 40 + f"\n              QUARTER {quarter}\n" + "=" * 40)
        survived = hatchery.run_quarter()
        hatchery.show(quarter)
        if not survived:
            print(f"\nThe hatchery went BANKRUPT in quarter {quarter}. Game over.")
            return
    print(f"\nWell done! You finished {quarters} quarter(s) with £{hatchery.cash:.2f}.")


if __name__ == "__main__":
    main()
