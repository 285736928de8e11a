"""Hatchery simulation. Labour is in person-weeks (1 week = 5 days)."""
from math import ceil

# fertiliser (ml), feed (kg), salt (kg), maintenance (days), demand, price
SPECIES = {
    "Clef Fins": (100, 12, 2, 2.0, 25, 250),
    "Timpani Snapper": (50, 9, 2, 1.0, 10, 350),
    "Andalusian Brim": (90, 6, 2, 0.5, 15, 250),
    "Plagal Cod": (100, 10, 2, 2.0, 20, 400),
    "Fugue Flounder": (200, 12, 2, 2.5, 30, 550),
    "Modal Bass": (300, 12, 6, 3.0, 50, 500),
}
CAPACITY = {
    "Main": {"Fertiliser": 20, "Feed": 400, "Salt": 200},
    "Auxiliary": {"Fertiliser": 10, "Feed": 200, "Salt": 100},
}
UNIT = {"Fertiliser": "L", "Feed": "kg", "Salt": "kg"}
DEPRECIATION = {"Fertiliser": 0.4, "Feed": 0.1, "Salt": 0.0}
HOLDING = {"Fertiliser": 0.1, "Feed": 1.0, "Salt": 1.0}
VENDORS = {
    "A": {"Fertiliser": 0.30, "Feed": 0.10, "Salt": 0.05},
    "B": {"Fertiliser": 0.20, "Feed": 0.40, "Salt": 0.25},
}
WEEKS = 9
TOL = 1e-9

stock = {w: dict(CAPACITY[w]) for w in CAPACITY}
staff = {}


def heading(text):
    print("\n" + text)
    print("-" * len(text))


def get_int(prompt, default):
    while True:
        s = input(prompt).strip()
        if s == "":
            return default
        if s.isdecimal():
            return int(s)
        print("Invalid entry (non-negative integer required)")


def labour(plan):
    """Person-weeks required for a production plan."""
    total = 0
    for sp, n in plan.items():
        base = n * SPECIES[sp][3] / 5
        k = list(staff.values()).count(sp)
        fast = base if k > 0 else 0
        total += fast * 2 / 3 + (base - fast)
    return total


def personnel():
    heading("1. Personnel")
    while True:
        action = input(f"n = {len(staff)}. [h]ire, [d]ismiss, [c]ontinue: ").strip().lower()
        if action == "h":
            if len(staff) == 5:
                print("Maximum is 5")
                continue
            name = input("  Name: ").strip()
            if name == "" or name in staff:
                print("Name must be new and non-empty")
                continue
            print("  " + ", ".join(f"{i}={sp}" for i, sp in enumerate(SPECIES, 1)))
            k = 99
            while k > 6:
                k = get_int("  Specialism (0=none): ", 0)
            staff[name] = list(SPECIES)[k - 1] if k else None
        elif action == "d":
            name = input("  Name: ").strip()
            if name in staff:
                del staff[name]
            else:
                print("Not found")
        elif action == "c":
            if staff:
                break
            print("Minimum is 1")
    for name in staff:
        print(f"{name} ({staff[name] or 'general'}): {WEEKS} wk")


def production():
    heading("2. Production")
    plan = {}
    income = 0
    available = WEEKS * len(staff)
    for sp, (fert, feed, salt, days, demand, price) in SPECIES.items():
        free = abs(available - labour(plan))
        n = get_int(f"{sp} [demand {demand}, labour remaining {free:.2f} wk] quantity: ", 0)
        need = {"Fertiliser": n * fert / 1000, "Feed": n * feed, "Salt": n * salt}
        weeks = labour({**plan, sp: n}) - labour(plan)
        binding = []
        if n > demand:
            binding.append("demand")
        if weeks > free + TOL:
            binding.append(f"labour ({weeks:.2f} wk required)")
        for item in need:
            if need[item] > stock["Main"][item] + stock["Auxiliary"][item] + TOL:
                binding.append(item.lower())
        if binding:
            print("  Infeasible, order dropped. Constraint: " + "; ".join(binding))
            continue
        for item in need:
            for w in stock:
                used = min(need[item], stock[w][item])
                stock[w][item] = round(stock[w][item] - used, 3)
                need[item] = round(need[item] - used, 3)
        plan[sp] = n
        income += n * price
        if n > 0:
            print(f"  Accepted: {n} units, {weeks:.2f} wk")
    print(f"Labour utilisation: {labour(plan):.2f} / {available} wk")
    return income


def expenditure():
    heading("3. Expenditure (GBP)")
    wages = len(staff) * 12 * 500
    fixed = 1500
    print(f"Salaries     {wages:>9.2f}")
    print(f"Overheads    {fixed:>9.2f}")
    holding = 0
    for w in stock:
        print(f"\n{w} warehouse, holding costs")
        subtotal = 0
        for item, qty in stock[w].items():
            c = qty * HOLDING[item]
            subtotal += c
            print(f"  {item:<11}{qty:>8.2f} {UNIT[item]:<3}{c:>9.2f}")
        holding = subtotal
    return wages + fixed + holding


def depreciate():
    heading("4. Stock after depreciation")
    for w in stock:
        print(f"{w} warehouse")
        for item, qty in stock[w].items():
            loss = ceil(round(qty * DEPRECIATION[item], 6))
            stock[w][item] = round(qty - loss, 3)
            print(f"  {item:<11}{stock[w][item]:>8.2f} {UNIT[item]:<3}(capacity {CAPACITY[w][item]})")


def procurement():
    heading("5. Procurement")
    v = ""
    while v not in VENDORS:
        v = input("Vendor (A = Slippery Lakes, B = Scaly Wholesaler): ").strip().upper()
    cost = 0
    for w in stock:
        for item in stock[w]:
            shortfall = CAPACITY["Main"][item] - stock[w][item]
            cost += shortfall * VENDORS[v][item]
    return cost


def main():
    print("HATCHERY MODEL")
    horizon = 0
    while horizon < 1:
        horizon = get_int("Time horizon in quarters [8]: ", 8)
    balance = 10000
    for t in range(1, horizon + 1):
        print(f"\n========== Q{t} ==========")
        print(f"Opening balance: {balance:.2f}")
        personnel()
        balance += production()
        balance -= expenditure()
        if balance < -TOL:
            print(f"\nINSOLVENT in Q{t} (operating costs). Balance: {balance:.2f}")
            return
        depreciate()
        cost = procurement()
        if cost > balance + TOL:
            print(f"\nINSOLVENT in Q{t} (cannot finance restocking). Balance: {balance:.2f}")
            return
        balance -= cost
        for w in stock:
            stock[w] = dict(CAPACITY[w])
            print(f"{w} warehouse")
            print("  " + " | ".join(f"{item} {qty} {UNIT[item]}" for item, qty in stock[w].items()))
        print(f"\nClosing balance Q{t}: {balance:.2f}")
    print(f"\nRun complete, T = {horizon}.")


main()
