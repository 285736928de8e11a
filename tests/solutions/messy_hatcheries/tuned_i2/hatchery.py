# fish hatchery simulation
import math
import sys

fish_list = [
    {"name": "Clef Fins", "Fertilizer": 100, "Feed": 12, "Salt": 2, "days": 2, "demand": 25, "price": 250},
    {"name": "Timpani Snapper", "Fertilizer": 50, "Feed": 9, "Salt": 2, "days": 1, "demand": 10, "price": 350},
    {"name": "Andalusian Bream", "Fertilizer": 90, "Feed": 6, "Salt": 2, "days": 0.5, "demand": 15, "price": 250},
    {"name": "Plagal Cod", "Fertilizer": 100, "Feed": 10, "Salt": 2, "days": 2, "demand": 20, "price": 400},
    {"name": "Fugue Flounder", "Fertilizer": 200, "Feed": 12, "Salt": 2, "days": 2.5, "demand": 30, "price": 550},
    {"name": "Modal Bass", "Fertilizer": 300, "Feed": 12, "Salt": 6, "days": 3, "demand": 50, "price": 500},
]
supplies = ["Fertilizer", "Feed", "Salt"]
units = {"Fertilizer": "L", "Feed": "kg", "Salt": "kg"}
full = {"Main": {"Fertilizer": 20, "Feed": 400, "Salt": 200}, "Aux": {"Fertilizer": 10, "Feed": 200, "Salt": 100}}
store = {"Main": dict(full["Main"]), "Aux": dict(full["Aux"])}
storage_rate = {"Fertilizer": 0.10, "Feed": 1, "Salt": 1}
spoil = {"Fertilizer": 0.4, "Feed": 0.1, "Salt": 0}
vendor_names = ["Slippery Lakes", "Scaley Wholesaler"]
vendor_prices = [{"Fertilizer": 0.30, "Feed": 0.10, "Salt": 0.05}, {"Fertilizer": 0.20, "Feed": 0.40, "Salt": 0.25}]

cash = 10000
staff = []


def ask(question, smallest, biggest):
    while True:
        print(question)
        reply = input().strip()
        try:
            if smallest <= int(reply) <= biggest:
                return int(reply)
        except ValueError:
            pass
        print("Please type a whole number from", smallest, "to", biggest)


def balance():
    print(f"   Balance: £{cash:.2f}")


def bankrupt(q):
    print(f"!!! The hatchery is BANKRUPT in quarter {q} with £{cash:.2f} !!!")
    sys.exit()


def change_staff():
    print("You have", len(staff), "technician(s).")
    n = ask("How many to add (+) or remove (-)?", 1 - len(staff), 5 - len(staff))
    while n != 0:
        names = [t[0] for t in staff]
        print("Who is joining?" if n > 0 else "Who is leaving?")
        name = input().strip()
        if n > 0 and name and name not in names:
            print("0) no speciality")
            for i, f in enumerate(fish_list):
                print(f"{i + 1}) {f['name']}")
            staff.append([name, ask("Which speciality?", 0, 6)])
            print(f"{name} hired at £500 per week")
            n -= 1
        elif n < 0 and name in names:
            staff.pop(names.index(name))
            print(f"{name} dismissed")
            n += 1
        else:
            print("That name can't be used")


def working_days(tech):
    return 30 if tech[1] else 45


def sell_fish():
    global cash
    days_left = sum(working_days(t) for t in staff)
    takings = 0
    for number, f in enumerate(fish_list, 1):
        special = sum(working_days(t) for t in staff if t[1] == number)
        while True:
            qty = ask(f"{f['name']} (customers want {f['demand']}) - quantity to sell?", 0, f["demand"])
            days = qty * f["days"]
            days -= min(days, special * 1.5) / 3
            need = {s: qty * f[s] for s in supplies}
            need["Fertilizer"] /= 1000
            problems = []
            if days > days_left + 1e-9:
                problems.append(f"labour short: takes {days:.1f} days, {days_left:.1f} left")
            for s in supplies:
                have = round(store["Main"][s] + store["Aux"][s], 3)
                if need[s] > have:
                    problems.append(f"{s} short: takes {need[s]} {units[s]}, {have} left")
            if not problems:
                break
            print(f"{f['name']}: {qty}, sold 0")
            for p in problems:
                print("  *", p)
            print("Try a smaller amount.")
        days_left -= days
        for s in supplies:
            for w in store:
                take = min(need[s], store[w][s])
                store[w][s] = round(store[w][s] - take, 3)
                need[s] -= take
        print(f"{f['name']}: {qty}, sold {qty} for £{qty * f['price']}")
        takings += qty * f["price"]
    cash += takings
    print(f"Total sales £{takings}")
    balance()


def pay_bills():
    global cash
    for t in staff:
        print(f"Wage for {t[0]}: £6000")
    print(f"Total wages £{6000 * len(staff)}")
    cash -= 6000 * len(staff)
    balance()
    print("Warehouse rent and upkeep: £1500")
    cash -= 1500
    balance()
    total = 0
    for w in ["Main"]:
        print(f"[{w} warehouse]")
        for s in supplies:
            fee = store[w][s] * storage_rate[s]
            print(f"  {s} upkeep: £{fee:.2f}")
            total += fee
    print(f"Total upkeep £{total:.2f}")
    cash -= total
    balance()


def spoilage():
    for w in store:
        for s in supplies:
            store[w][s] = round(store[w][s] * (1 - spoil[s]))


def buy_supplies(q):
    global cash
    print("Vendors:")
    for i in range(2):
        p = vendor_prices[i]
        print(f"{i + 1}) {vendor_names[i]} - fertilizer £{p['Fertilizer']}, feed £{p['Feed']}, salt £{p['Salt']}")
    v = ask("Which vendor?", 1, 2) - 1
    for s in supplies:
        price = vendor_prices[v][s]
        bought = 0
        for w in store:
            amount = full[w][s] - store[w][s]
            if amount * price > cash:
                amount = int(cash / price)
            store[w][s] += amount
            cash -= amount * price
            bought += amount
        print(f"Bought {round(bought, 2)} {units[s]} {s} from {vendor_names[v]} for £{bought * price:.2f}")


def report():
    print("Hatchery: Bluewater Fisheries")
    print(f"Cash: £{cash:.2f}")
    for w in store:
        print(f"[{w} warehouse]")
        for s in supplies:
            print(f"  {s}: {round(store[w][s], 2)}/{full[w][s]} {units[s]}")
    print("Staff:", ", ".join(t[0] for t in staff))


print("Welcome to Bluewater Fisheries")
print("How many quarters? (enter for 8)")
reply = input().strip()
for quarter in range(1, (int(reply) if reply.isdigit() else 8) + 1):
    print()
    print(f"---------- Quarter {quarter} ----------")
    balance()
    change_staff()
    sell_fish()
    pay_bills()
    if cash < 0:
        bankrupt(quarter)
    spoilage()
    buy_supplies(quarter)
    report()
    print(f"---------- Quarter {quarter} finished ----------")
print(f"Simulation complete. You finished with £{cash:.2f}")
