import math

# fertiliser ml, feed kg, salt kg, days, demand, price
FISH = {
    "Clef Fins": [100, 12, 2, 2, 25, 250],
    "Timpani Snapper": [50, 9, 2, 1, 10, 350],
    "Andalusian Brim": [90, 6, 2, 0.5, 15, 250],
    "Plagal Cod": [100, 12, 2, 2, 20, 400],
    "Fugue Flounder": [200, 12, 2, 2.5, 30, 550],
    "Modal Bass": [300, 12, 6, 3, 50, 500],
}
SUPPLIES = ["fertiliser", "feed", "salt"]
UNIT = {"fertiliser": "litres", "feed": "kg", "salt": "kg"}
MAIN_SIZE = {"fertiliser": 20, "feed": 400, "salt": 200}
AUX_SIZE = {"fertiliser": 10, "feed": 200, "salt": 100}
LOSS = {"fertiliser": 0.4, "feed": 0.1, "salt": 0}
STORAGE = {"fertiliser": 0.1, "feed": 1, "salt": 1}
VENDORS = {
    "Slippery Lakes": {"fertiliser": 0.3, "feed": 0.1, "salt": 0.05},
    "Scaly Wholesaler": {"fertiliser": 0.2, "feed": 0.4, "salt": 0.25},
}


def ask_number(text, low, high, default=None):
    while True:
        typed = input(text).strip()
        if typed == "" and default is not None:
            return default
        try:
            if low <= int(typed) <= high:
                return int(typed)
        except ValueError:
            pass
        print("Please type a whole number from", low, "to", high)


def days_for(orders, staff):
    total = 0
    for fish in orders:
        usual = orders[fish] * FISH[fish][3]
        expert_days = 45 * list(staff.values()).count(fish)
        quick = min(usual, expert_days * 1.5)
        total += quick * 2 / 3 + (usual - quick)
    return round(total, 6)


def after_loss(amount, supply):
    lost = min(amount, math.ceil(round(amount * LOSS[supply], 6)))
    return round(amount - lost, 3)


def main():
    print("FISH HATCHERY SIMULATION")
    quarters = ask_number("Number of quarters to simulate (blank for 8): ", 1, 1000, 8)
    cash = 10000
    staff = {}
    main_store = dict(MAIN_SIZE)
    aux_store = dict(AUX_SIZE)
    vendor_bill = 0

    for quarter in range(1, quarters + 1):
        print()
        print("Please enter your decisions for quarter", quarter)
        payroll = list(staff)
        change = ask_number("Change in technicians (e.g. 2, -1 or 0): ", 1 - len(staff), 5 - len(staff))
        for i in range(change):
            name = input("Name of new technician: ").strip()
            while name == "" or name in staff:
                name = input("That name can't be used. Name of new technician: ").strip()
            skill = input("Specialist species (blank for none): ").strip().title()
            while skill != "" and skill not in FISH:
                skill = input("Unknown fish. Specialist species (blank for none): ").strip().title()
            staff[name] = skill
            payroll.append(name)
        for i in range(-change):
            name = input("Name of technician to dismiss: ").strip()
            while name not in staff:
                name = input("Not found. Name of technician to dismiss: ").strip()
            del staff[name]

        orders = {}
        for fish in FISH:
            orders[fish] = ask_number("Order for " + fish + ": ", 0, 1000000, 0)
        choice = ask_number("Vendor (1 = Slippery Lakes, 2 = Scaly Wholesaler): ", 1, 2)
        vendor = list(VENDORS)[choice - 1]

        # work everything out and save the lines for the report
        report = [f"Opening balance: £{cash:,.2f}", "Technicians: " + ", ".join(staff), "", "Sales"]
        sold = {}
        income = 0
        for fish, amount in orders.items():
            if amount == 0:
                continue
            info = FISH[fish]
            need = {"fertiliser": info[0] * amount / 1000, "feed": info[1] * amount, "salt": info[2] * amount}
            problems = []
            if amount > info[4]:
                problems.append("demand")
            for s in SUPPLIES:
                if need[s] > round(main_store[s] + aux_store[s], 3):
                    problems.append(s)
            if days_for({**sold, fish: amount}, staff) > 45 * len(staff):
                problems.append("working days")
            if problems:
                report.append(f"  {fish}: ordered {amount}, REFUSED (not enough {', '.join(problems)})")
                continue
            for s in SUPPLIES:
                from_main = min(need[s], main_store[s])
                main_store[s] = round(main_store[s] - from_main, 3)
                aux_store[s] = abs(round(aux_store[s] - (need[s] - from_main), 3))
            sold[fish] = amount
            income += amount * info[5]
            report.append(f"  {fish}: ordered {amount}, sold {amount} for £{amount * info[5]:,}")
        cash += income
        report.append(f"  Total income £{income:,}, using {days_for(sold, staff):.1f} of {45 * len(staff)} days")

        report += ["", "Stock after sales (main / auxiliary)"]
        for s in SUPPLIES:
            report.append(f"  {s}: {main_store[s]:g} / {aux_store[s]:g} {UNIT[s]}")

        wages = len(payroll) * 500 * 12
        storage = 0
        for s in SUPPLIES:
            main_store[s] = after_loss(main_store[s], s)
            aux_store[s] = after_loss(aux_store[s], s)
            storage += (main_store[s] + aux_store[s]) * STORAGE[s]
        cash = round(cash - wages - 1500 - storage, 6)
        report += ["", "Costs", f"  Wages £{wages:,}", "  Fixed cost £1,500", f"  Storage £{storage:,.2f}"]

        bankrupt = cash < 0
        if bankrupt:
            report.append("  These costs are more than the hatchery has.")
        else:
            report += ["", "Restocking from " + vendor]
            for s in SUPPLIES:
                buy = MAIN_SIZE[s] + AUX_SIZE[s] - main_store[s] - aux_store[s]
                vendor_bill += buy * VENDORS[vendor][s]
                report.append(f"  {s}: {buy:g} {UNIT[s]} needed")
            report.append(f"  Bill £{vendor_bill:,.2f}")
            cash = round(cash - vendor_bill, 6)
            if cash < 0:
                bankrupt = True
                report.append("  The vendor cannot be paid.")
            else:
                main_store = dict(MAIN_SIZE)
                aux_store = dict(AUX_SIZE)
        report += ["", f"Closing balance: £{cash:,.2f}"]

        print()
        print("=" * 14, "REPORT FOR QUARTER", quarter, "=" * 14)
        print("\n".join(report))
        print("=" * 50)
        if bankrupt:
            print("The hatchery went bankrupt in quarter", quarter)
            return
    print("The simulation is complete.")


main()
