"""Fish Hatchery Manager"""
import math

WIDTH = 66

SPECIES = [
    {"name": "Clef Fins",       "Fertiliser": 100, "Feed": 12, "Salt": 2, "days": 2.0, "demand": 25, "price": 250},
    {"name": "Timpani Snapper", "Fertiliser": 50,  "Feed": 9,  "Salt": 2, "days": 1.0, "demand": 10, "price": 350},
    {"name": "Andalusian Brim", "Fertiliser": 90,  "Feed": 6,  "Salt": 2, "days": 0.5, "demand": 15, "price": 250},
    {"name": "Plagal Cod",      "Fertiliser": 100, "Feed": 10, "Salt": 2, "days": 2.0, "demand": 20, "price": 400},
    {"name": "Fugue Flounder",  "Fertiliser": 200, "Feed": 12, "Salt": 2, "days": 2.5, "demand": 30, "price": 550},
    {"name": "Modal Bass",      "Fertiliser": 300, "Feed": 12, "Salt": 6, "days": 3.0, "demand": 50, "price": 500},
]

SUPPLIES = ["Fertiliser", "Feed", "Salt"]
UNIT     = {"Fertiliser": "ml", "Feed": "kg", "Salt": "kg"}
PER      = {"Fertiliser": 1000, "Feed": 1,    "Salt": 1}      # prices are per litre or kg
LOSS_PC  = {"Fertiliser": 40,   "Feed": 10,   "Salt": 0}
STORAGE  = {"Fertiliser": 0.10, "Feed": 1.00, "Salt": 1.00}
VENDORS = {
    "A": ("Slippery Lakes",   {"Fertiliser": 0.30, "Feed": 0.10, "Salt": 0.05}),
    "B": ("Scaly Wholesaler", {"Fertiliser": 0.20, "Feed": 0.04, "Salt": 0.25}),
}


def banner(text, char="="):
    print()
    print(char * WIDTH)
    print(text.center(WIDTH).rstrip())
    print(char * WIDTH)


def heading(text):
    print()
    print(f"--[ {text} ]".ljust(WIDTH, "-"))


def pounds(amount):
    return f"-£{-amount:,.2f}" if amount < 0 else f"£{amount:,.2f}"


def row(label, amount):
    print(f"  {label + ' ':.<46}{pounds(amount):>16}")


def get_int(prompt, low, high, default=None):
    while True:
        text = input(prompt).strip()
        if text == "" and default is not None:
            return default
        if text.isdigit() and low <= int(text) <= high:
            return int(text)
        print(f"  ! Please enter a whole number from {low} to {high}.")


class Warehouse:
    def __init__(self, fertiliser, feed, salt):
        self.capacity = {"Fertiliser": fertiliser, "Feed": feed, "Salt": salt}
        self.stock = dict(self.capacity)

    def take(self, supply, amount):
        taken = min(amount, self.stock[supply])
        self.stock[supply] -= taken
        return amount - taken

    def spoil(self, supply):
        units = math.ceil(self.stock[supply] * LOSS_PC[supply] / (100 * PER[supply]))
        lost = min(units * PER[supply], self.stock[supply])
        self.stock[supply] -= lost
        return lost

    def space(self, supply):
        return self.capacity[supply] - self.stock[supply]


class Hatchery:
    def __init__(self):
        self.cash = 10000
        self.staff = {}
        self.main = Warehouse(20000, 400, 200)
        self.aux = Warehouse(10000, 200, 100)
        self.history = []

    def held(self, supply):
        return self.main.stock[supply] + self.aux.stock[supply]

    def manage_staff(self):
        heading("STAFF")
        while True:
            choice = input("[H]ire, [D]ismiss or [C]ontinue > ").strip().upper()
            if choice == "H":
                if len(self.staff) == 5:
                    print("  ! Five technicians is the maximum.")
                    continue
                name = input("  Name to hire > ").strip()
                if name == "" or name in self.staff:
                    print("  ! That name is empty or already taken.")
                    continue
                for i in range(3):
                    print(f"    {i + 1}. {SPECIES[i]['name']:<20}{i + 4}. {SPECIES[i + 3]['name']}")
                number = get_int("  Speciality (0 for none) > ", 0, 6)
                self.staff[name] = SPECIES[number - 1]["name"] if number else "-"
            elif choice == "D":
                name = input("  Name to dismiss > ").strip()
                if name in self.staff:
                    del self.staff[name]
                else:
                    print("  ! Nobody of that name works here.")
            elif choice == "C":
                if self.staff:
                    break
                print("  ! You need at least one technician.")
        print(f"\n  {'Technician':<20}{'Speciality':<20}{'Days':>6}")
        for name, speciality in self.staff.items():
            print(f"  {name:<20}{speciality:<20}{45:>6}")

    def labour(self, fish, quantity):
        usual = fish["days"] * quantity
        expert_days = 45 * sum(1 for s in self.staff.values() if s == fish["name"])
        fast_part = usual if expert_days else 0
        return usual - fast_part / 3

    def sell(self):
        heading("ORDERS")
        days_left = 45 * len(self.staff)
        lines = []
        for fish in SPECIES:
            quantity = get_int(f"  {fish['name']:<17} demand {fish['demand']:>2} @ £{fish['price']}  Quantity > ", 0, 9999)
            days = self.labour(fish, quantity)
            short = [s.lower() for s in SUPPLIES if fish[s] * quantity > self.held(s)]
            if days > days_left + 1e-9:
                short.append("labour")
            if quantity > fish["demand"]:
                short.append("demand")
            if short:
                print("  ! REFUSED - not enough " + ", ".join(short))
                lines.append((fish["name"], quantity, 0, 0, 0))
                continue
            for s in SUPPLIES:
                rest = self.main.take(s, fish[s] * quantity)
                self.aux.take(s, rest)
            days_left -= days
            lines.append((fish["name"], quantity, quantity, days, quantity * fish["price"]))

        rule = "  +" + "-" * 18 + "+" + "-" * 9 + "+" + "-" * 7 + "+" + "-" * 8 + "+" + "-" * 14 + "+"
        print("\n" + rule)
        print(f"  | {'Species':<17}|{'Ordered':>8} |{'Sold':>6} |{'Days':>7} |{'Takings':>13} |")
        print(rule)
        for name, ordered, sold, days, takings in lines:
            print(f"  | {name:<17}|{ordered:>8} |{sold:>6} |{days:>7.1f} |{pounds(takings):>13} |")
        print(rule)
        print(f"  Unused labour: {abs(days_left):.1f} days")
        return sum(line[4] for line in lines)

    def pay_storage(self):
        heading("WAREHOUSES")
        print(f"  {'Supply':<18}{'Main':>12}{'Auxiliary':>14}{'Storage':>18}")
        total = 0
        for s in SUPPLIES:
            cost = self.held(s) / PER[s] * STORAGE[s]
            total += cost
            print(f"  {s + ' (' + UNIT[s] + ')':<18}{self.main.stock[s]:>12,}{self.aux.stock[s]:>14,}{pounds(cost):>18}")
        return total

    def restock_bill(self):
        heading("RESTOCKING")
        lost = {s: self.main.spoil(s) + self.aux.spoil(s) for s in SUPPLIES}
        choice = ""
        while choice not in VENDORS:
            choice = input("Vendor: [A] Slippery Lakes  [B] Scaly Wholesaler > ").strip().upper()
        vendor, prices = VENDORS[choice]
        print(f"\n  {'Supply':<18}{'Spoiled':>12}{'To buy':>14}{'Cost':>18}")
        bill = 0
        for s in SUPPLIES:
            amount = self.main.space(s) + self.aux.space(s)
            cost = amount / PER[s] * prices[s]
            bill += cost
            print(f"  {s + ' (' + UNIT[s] + ')':<18}{lost[s]:>12,}{amount:>14,}{pounds(cost):>18}")
        row("Invoice from " + vendor, bill)
        return bill

    def play_quarter(self, number):
        banner(f"QUARTER {number}")
        self.manage_staff()
        revenue = self.sell()
        storage = self.pay_storage()
        wages = 500 * 12 * len(self.staff)
        fixed = 1500 * len(self.staff)

        heading("ACCOUNTS")
        row("Brought forward", self.cash)
        row("Fish sales", revenue)
        row(f"Wages ({len(self.staff)} staff)", -wages)
        row("Overheads", -fixed)
        row("Storage", -storage)
        costs = wages + fixed + storage
        self.cash = round(self.cash + revenue - costs, 6)
        row("Balance before restocking", self.cash)
        if self.cash < 0:
            self.history.append((number, len(self.staff), revenue, costs, self.cash))
            banner("BANKRUPT - THE BILLS COULD NOT BE PAID", "!")
            return False

        bill = self.restock_bill()
        if self.cash < 0:
            self.history.append((number, len(self.staff), revenue, costs, self.cash))
            banner("BANKRUPT - THE VENDOR COULD NOT BE PAID", "!")
            return False
        self.cash = round(self.cash - bill, 6)
        for warehouse in (self.main, self.aux):
            warehouse.stock = dict(warehouse.capacity)
        print("  Both warehouses refilled.")
        row("CARRIED FORWARD", self.cash)
        self.history.append((number, len(self.staff), revenue, costs + bill, self.cash))
        return True

    def summary(self, trading):
        banner("FINAL SUMMARY", "#")
        print(f"{'Qtr':>5}{'Staff':>8}{'Income':>17}{'Outgoings':>17}{'Cash':>17}")
        print("-" * WIDTH)
        for number, staff, income, costs, cash in self.history:
            print(f"{number:>5}{staff:>8}{pounds(income):>17}{pounds(costs):>17}{pounds(cash):>17}")
        print("-" * WIDTH)
        income = sum(h[2] for h in self.history)
        costs = sum(h[3] for h in self.history)
        print(f"{'Total':>5}{'':>8}{pounds(income):>17}{pounds(costs):>17}")
        print()
        row("Final cash", self.cash)
        row("Profit / loss overall", self.cash - 10000)
        print("  Status: " + ("STILL TRADING" if trading else "BANKRUPT"))
        print("#" * WIDTH)


def main():
    banner("~ ><>  FISH HATCHERY MANAGER  <>< ~", "#")
    quarters = get_int("Number of quarters [8] > ", 1, 1000, 8)
    hatchery = Hatchery()
    trading = True
    for number in range(1, quarters + 1):
        trading = hatchery.play_quarter(number)
        if not trading:
            break
    hatchery.summary(trading)


if __name__ == "__main__":
    main()
