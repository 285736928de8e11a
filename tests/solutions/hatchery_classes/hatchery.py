import math

STARTING_CASH = 10000
FIXED_COST = 1500
WEEKLY_WAGE = 500
PAID_WEEKS = 12
WORKING_WEEKS = 9
DAYS_PER_WEEK = 5
MIN_TECHNICIANS = 1
MAX_TECHNICIANS = 5
SUPPLIES = ["fertiliser", "feed", "salt"]


class Fish:
    def __init__(self, name, fertiliser, feed, salt, days, demand, price):
        self.name = name
        self.needs = {"fertiliser": fertiliser, "feed": feed, "salt": salt}
        self.days = days
        self.demand = demand
        self.price = price
        self.sold = 0


class Technician:
    def __init__(self, name, specialty):
        self.name = name
        self.specialty = specialty

    def get_wage(self):
        return WEEKLY_WAGE * PAID_WEEKS

    def get_days(self):
        return WORKING_WEEKS * DAYS_PER_WEEK


class Warehouse:
    def __init__(self, name, fertiliser, feed, salt):
        self.name = name
        self.capacity = {"fertiliser": fertiliser, "feed": feed, "salt": salt}
        self.stock = dict(self.capacity)
        self.storage_rate = {"fertiliser": 0.1, "feed": 1.0, "salt": 1.0}
        self.loss_rate = {"fertiliser": 0.4, "feed": 0.1, "salt": 0.0}

    def take(self, supply, amount):
        taken = min(amount, self.stock[supply])
        self.stock[supply] = round(self.stock[supply] - taken, 6)
        return taken

    def storage_cost(self, supply):
        return self.stock[supply] * self.storage_rate[supply]

    def depreciate(self):
        for supply in SUPPLIES:
            loss = self.stock[supply] * self.loss_rate[supply]
            loss = math.ceil(round(loss, 6))
            self.stock[supply] = max(0, self.stock[supply] - loss)

    def refill(self, vendor):
        cost = 0
        for supply in SUPPLIES:
            missing = self.capacity[supply] - self.stock[supply]
            cost += missing * vendor.prices[supply]
            self.stock[supply] = self.capacity[supply]
        return cost


class Vendor:
    def __init__(self, name, fertiliser, feed, salt):
        self.name = name
        self.prices = {"fertiliser": fertiliser, "feed": feed, "salt": salt}


class Hatchery:
    def __init__(self):
        self.cash = STARTING_CASH
        self.technicians = []
        self.main = Warehouse("Main", 20, 400, 200)
        self.auxiliary = Warehouse("Auxiliary", 10, 200, 100)
        self.vendors = [
            Vendor("Slippery Lakes", 0.3, 0.1, 0.05),
            Vendor("Scaly Wholesaler", 0.2, 0.4, 0.25),
        ]
        self.fish_types = [
            Fish("Clef Fins", 0.1, 12, 2, 2.0, 25, 250),
            Fish("Timpani Snapper", 0.05, 9, 2, 1.0, 10, 350),
            Fish("Andalusian Brim", 0.09, 6, 2, 0.5, 15, 250),
            Fish("Plagal Cod", 0.1, 10, 2, 2.0, 20, 400),
            Fish("Fugue Flounder", 0.2, 12, 2, 2.5, 30, 550),
            Fish("Modal Bass", 0.3, 12, 6, 3.0, 50, 500),
        ]

    def hire(self):
        names = [technician.name for technician in self.technicians]
        name = input("Enter technician name: ")
        while name in names:
            print("That person already works here.")
            name = input("Enter technician name: ")
        number = ask_number("Enter specialty (0 for none, 1-6 for a fish): ", 0, 6)
        specialty = None
        if number > 0:
            specialty = self.fish_types[number - 1]
        self.technicians.append(Technician(name, specialty))
        print(f"Hired {name}, weekly rate = {WEEKLY_WAGE}")

    def change_staff(self):
        lowest = MIN_TECHNICIANS - len(self.technicians)
        highest = MAX_TECHNICIANS - len(self.technicians)
        print("To add technicians enter a positive number, to remove enter a negative one.")
        change = ask_number("Enter number of technicians: ", lowest, highest)
        if change > 0:
            for _ in range(change):
                self.hire()
        elif change < 0:
            for _ in range(-change):
                technician = self.technicians.pop()
                print(f"Let go {technician.name}")

    def days_available(self):
        total = 0
        for technician in self.technicians:
            total += technician.get_days()
        return total

    def days_needed(self, fish, quantity):
        specialist_days = 0
        for technician in self.technicians:
            if technician.specialty == fish:
                specialist_days += technician.get_days()
        normal_days = quantity * fish.days
        fast_days = normal_days * 2 / 3
        if fast_days <= specialist_days:
            return fast_days
        # the specialists are full, so the rest is done at normal speed
        return specialist_days + normal_days - specialist_days * 3 / 2

    def can_sell(self, fish, quantity):
        if quantity > fish.demand:
            print(f"Sorry, the demand is only {fish.demand}.")
            return False
        days_left = self.days_available()
        for other in self.fish_types:
            days_left -= self.days_needed(other, other.sold)
        days = self.days_needed(fish, quantity)
        if round(days, 6) > round(days_left, 6):
            print(f"Insufficient labour: required {days:.2f} days, available {days_left:.2f}")
            return False
        for supply in SUPPLIES:
            needed = fish.needs[supply] * quantity
            available = self.main.stock[supply] + self.auxiliary.stock[supply]
            if round(needed, 6) > round(available, 6):
                print(f"Insufficient {supply}: need {needed:.2f}, storage {available:.2f}")
                return False
        return True

    def sell_fish(self):
        for fish in self.fish_types:
            fish.sold = 0
        for fish in self.fish_types:
            quantity = ask_number(f"Fish {fish.name}, demand {fish.demand}, sell: ", 0, math.inf)
            if self.can_sell(fish, quantity):
                for supply in SUPPLIES:
                    needed = fish.needs[supply] * quantity
                    taken = self.main.take(supply, needed)
                    self.auxiliary.take(supply, needed - taken)
                fish.sold = quantity
                income = quantity * fish.price
                self.cash += income
                print(f"Sold {quantity} {fish.name} for £{income}")

    def pay_costs(self):
        for technician in self.technicians:
            self.cash -= technician.get_wage()
            print(f"Paid {technician.name}, amount £{technician.get_wage()}")
        self.cash -= FIXED_COST
        print(f"Paid rent/utilities £{FIXED_COST}")
        for warehouse in [self.main, self.auxiliary]:
            for supply in SUPPLIES:
                cost = warehouse.storage_cost(supply)
                self.cash -= cost
                print(f"Warehouse {warehouse.name}: {supply} cost £{cost:.2f}")

    def restock(self):
        print("List of vendors")
        for i in range(len(self.vendors)):
            print(f"  {i + 1}. {self.vendors[i].name}")
        choice = ask_number("Enter number of vendor to purchase from: ", 1, 2)
        vendor = self.vendors[choice - 1]
        bill = self.main.refill(vendor)
        bill += self.auxiliary.refill(vendor)
        self.cash -= bill
        print(f"Bought supplies from {vendor.name} for £{bill:.2f}")

    def is_bankrupt(self):
        return round(self.cash, 6) < 0

    def run_quarter(self):
        self.change_staff()
        self.sell_fish()
        self.pay_costs()
        if not self.is_bankrupt():
            self.main.depreciate()
            self.auxiliary.depreciate()
            self.restock()


def ask_number(prompt, lowest, highest):
    while True:
        try:
            number = int(input(prompt))
        except ValueError:
            print("Please enter a whole number.")
            continue
        if lowest <= number <= highest:
            return number
        print("That number is not allowed, try again.")


def main():
    hatchery = Hatchery()
    print("Welcome to the fish hatchery!")
    quarters = ask_number("Please enter number of quarters: ", 1, 100)
    for quarter in range(1, quarters + 1):
        print("================================")
        print(f"====== SIMULATING quarter {quarter} ======")
        print("================================")
        hatchery.run_quarter()
        print(f"Cash balance: £{hatchery.cash:.2f}")
        if hatchery.is_bankrupt():
            print(f"Went bankrupt in quarter {quarter}")
            break
        print(f"END OF QUARTER {quarter}")
    print("Thanks for playing.")


if __name__ == "__main__":
    main()
