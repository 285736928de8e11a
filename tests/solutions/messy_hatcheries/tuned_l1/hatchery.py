# Fish hatchery - management accounts
import math

# product: fertiliser ml, feed kg, salt kg, labour days, market demand, unit price
PRODUCTS = {
    "Clef Fins": (100, 12, 2, 2, 25, 250),
    "Timpani Snapper": (50, 9, 2, 1, 10, 350),
    "Andalusian Brim": (90, 6, 2, 0.5, 15, 250),
    "Plagal Cod": (100, 10, 2, 2, 20, 400),
    "Fugue Flounder": (200, 12, 2, 2.5, 30, 550),
    "Modal Bass": (300, 12, 6, 3, 50, 500),
}
MATERIALS = ["Fertiliser", "Feed", "Salt"]
PACK = [1000, 1, 1]  # fertiliser is counted in ml but priced per litre
UNIT = ["L", "kg", "kg"]
CAPACITY = [[20000, 400, 200], [10000, 200, 100]]
SHRINKAGE = [40, 10, 0]
HOLDING = [0.10, 1, 1]
SUPPLIERS = {"A": ("Slippery Lakes", [0.30, 0.10, 0.05]), "B": ("Scaly Wholesaler", [0.20, 0.40, 0.25])}


def number(question):
    while True:
        try:
            return int(input(question))
        except ValueError:
            print("Please enter a whole number.")


def line(label, amount):
    if amount < 0:
        text = "({:,.2f})".format(-amount)
    else:
        text = "{:,.2f} ".format(abs(amount))
    print(label.ljust(46) + text.rjust(14))


def subtotal(label, amount):
    print(" " * 48 + "-" * 12)
    line(label, amount)


def on_hand(m):
    return inventory[0][m] + inventory[1][m]


def labour_required(book):
    total = 0
    for product in book:
        standard = book[product] * PRODUCTS[product][3]
        expert_days = 45 * list(employees.values()).count(product)
        total += standard - min(standard / 3, expert_days / 2)
    return round(total, 4)


cash = 10000
inventory = [CAPACITY[0][:], CAPACITY[1][:]]
employees = {}
payroll = {}
retained = 0

print("HATCHERY LTD - share capital £10,000")
reply = input("Number of accounting periods (blank for 8): ")
periods = int(reply) if reply.isdigit() else 8

for period in range(1, periods + 1):
    print("\n########## Q" + str(period) + " ##########")
    opening_cash = cash
    opening_stock = [on_hand(0), on_hand(1), on_hand(2)]

    print("Human resources. Headcount is", len(employees))
    change = number("Change in headcount (+/-): ")
    while not 1 <= len(employees) + change <= 5:
        print("Headcount has to be between 1 and 5.")
        change = number("Change in headcount (+/-): ")
    while change > 0:
        name = input("New employee's name: ").strip()
        if name == "" or name in employees:
            print("Please use a different name.")
            continue
        skill = input("Product specialism (blank for none): ").strip().title()
        employees[name] = skill
        payroll[name] = 500 * 12
        change -= 1
    leavers = []
    while change < 0:
        name = input("Employee to make redundant: ").strip()
        if name not in employees:
            print("No such employee.")
            continue
        del employees[name]
        leavers.append(name)
        change += 1

    print("Sales. Labour budget:", 45 * len(employees), "days")
    order_book = {}
    invoices = []
    for product in PRODUCTS:
        spec = PRODUCTS[product]
        units = max(0, number(f"Units of {product} (market {spec[4]}, £{spec[5]} each): "))
        if units == 0:
            continue
        order_book[product] = units
        short = [MATERIALS[m] for m in range(3) if units * spec[m] > on_hand(m)]
        if units > spec[4]:
            problem = "exceeds market demand"
        elif short:
            problem = "insufficient inventory of " + ", ".join(short)
        elif labour_required(order_book) > 45 * len(employees):
            problem = "over the labour budget"
        else:
            problem = ""
        if problem:
            print("  Order declined:", problem)
            continue
        for m in range(3):
            from_main = min(inventory[0][m], units * spec[m])
            inventory[0][m] -= from_main
            inventory[1][m] -= units * spec[m] - from_main
        invoices.append((product, units, spec[5]))

    revenue = sum(u * p for _, u, p in invoices)
    salaries = sum(payroll.values())
    holding = []
    for m in range(3):
        level = (opening_stock[m] + on_hand(m)) / 2
        holding.append(level / PACK[m] * HOLDING[m])
    overheads = 1500 + sum(holding)
    operating = revenue - salaries - overheads
    cash += operating
    insolvent = round(cash, 6) < 0

    purchases = [0, 0, 0]
    written_off = [0, 0, 0]
    write_off_value = 0
    restocked = False
    if not insolvent:
        for store in inventory:
            for m in range(3):
                loss = min(store[m], math.ceil(store[m] * SHRINKAGE[m] / (100 * PACK[m])) * PACK[m])
                store[m] -= loss
                written_off[m] += loss / PACK[m]
        print("Procurement. Shrinkage this period:", ", ".join(f"{MATERIALS[m]} {written_off[m]:g} {UNIT[m]}" for m in range(3)))
        code = ""
        while code not in SUPPLIERS:
            code = input("Supplier (A = Slippery Lakes, B = Scaly Wholesaler): ").strip().upper()
        supplier, prices = SUPPLIERS[code]
        for m in range(3):
            purchases[m] = (CAPACITY[0][m] + CAPACITY[1][m] - on_hand(m)) / PACK[m] * prices[m]
            write_off_value += written_off[m] * prices[m]
        materials = sum(purchases) + write_off_value
        if round(opening_cash - materials, 6) < 0:
            print(f"The invoice of £{materials:,.2f} from {supplier} cannot be settled.")
            insolvent = True
        else:
            cash -= materials
            inventory = [CAPACITY[0][:], CAPACITY[1][:]]
            restocked = True

    profit = cash - opening_cash
    retained += profit
    print("\n" + f"INCOME STATEMENT for Q{period}".ljust(58) + "£")
    print("Revenue")
    for product, units, price in invoices:
        line(f"  {product}, {units} @ {price}", units * price)
    subtotal("Total revenue", revenue)
    print("Staff costs")
    for name in payroll:
        line("  " + name, -payroll[name])
    subtotal("Total staff costs", -salaries)
    line("CONTRIBUTION", revenue - salaries)
    print("Overheads")
    line("  Rent and utilities", -1500)
    for m in range(3):
        line("  Holding cost, " + MATERIALS[m].lower(), -holding[m])
    subtotal("Total overheads", -overheads)
    line("OPERATING PROFIT/(LOSS)", operating)
    if restocked:
        print("Materials, from " + supplier)
        for m in range(3):
            line("  " + MATERIALS[m], -purchases[m])
        line("  Inventory written off", -write_off_value)
        subtotal("Total materials", -materials)
    subtotal("NET PROFIT/(LOSS)", profit)
    print(" " * 48 + "=" * 12)
    line("Cash brought forward", opening_cash)
    line("Cash carried forward", cash)
    line("Retained earnings to date", retained)

    for name in leavers:
        payroll.pop(name, None)

    if insolvent:
        print(f"\nHatchery Ltd is bankrupt and ceases trading in Q{period}.")
        break
else:
    print(f"\nEnd of forecast. Return on capital: {retained / 100:.1f}%")
