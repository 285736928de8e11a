# Fish Hatchery Game

game = {"cash": 10000, "quarter": 0, "days": 0, "bankrupt": False}
staff = {}
sold = {}

fish = {
    "Clef Fins": {"fertiliser": 0.1, "feed": 12, "salt": 2, "days": 2, "demand": 25, "price": 250},
    "Timpani Snapper": {"fertiliser": 0.05, "feed": 9, "salt": 2, "days": 1, "demand": 10, "price": 350},
    "Andalusian Brim": {"fertiliser": 0.09, "feed": 6, "salt": 2, "days": 0.5, "demand": 15, "price": 250},
    "Plagal Cod": {"fertiliser": 0.1, "feed": 10, "salt": 2, "days": 2, "demand": 20, "price": 400},
    "Fugue Flounder": {"fertiliser": 0.2, "feed": 12, "salt": 2, "days": 2.5, "demand": 30, "price": 550},
    "Modal Bass": {"fertiliser": 0.3, "feed": 12, "salt": 6, "days": 3, "demand": 50, "price": 500},
}
capacity = {
    "main": {"fertiliser": 20, "feed": 400, "salt": 200},
    "aux": {"fertiliser": 10, "feed": 200, "salt": 100},
}
warehouse = {"main": dict(capacity["main"]), "aux": dict(capacity["aux"])}
loss_rate = {"fertiliser": 0.4, "feed": 0.1, "salt": 0}
storage_rate = {"fertiliser": 0.1, "feed": 1, "salt": 1}
vendors = {
    "Slippery Lakes": {"fertiliser": 0.3, "feed": 0.1, "salt": 0.05},
    "Scaly Wholesaler": {"fertiliser": 0.2, "feed": 0.4, "salt": 0.25},
}
supplies = ["fertiliser", "feed", "salt"]


def menu(title, options):
    print(title)
    for i in range(len(options)):
        print(str(i + 1) + ") " + options[i])
    while True:
        choice = input("Enter choice: ")
        if choice.isdigit() and 1 <= int(choice) <= len(options):
            return options[int(choice) - 1]
        print("That is not on the menu")


def staff_menu():
    while True:
        print("Technicians:", staff)
        choice = menu("STAFF MENU", ["Hire", "Dismiss", "Continue"])
        if choice == "Hire":
            if len(staff) == 5:
                print("You already have 5")
                continue
            name = input("Type their name: ").strip()
            if name == "" or name in staff:
                print("You can't use that name")
                continue
            staff[name] = menu("SPECIALITY MENU", list(fish) + ["none"])
        elif choice == "Dismiss":
            if len(staff) <= 1:
                print("You need at least 1 technician")
                continue
            name = menu("DISMISS MENU", list(staff))
            del staff[name]
            print(name + " has left")
        elif len(staff) == 0:
            print("You need at least 1 technician")
        else:
            return


def days_for(name, amount):
    normal = fish[name]["days"] * amount
    special = list(staff.values()).count(name) * 45
    if normal * 2 / 3 <= special:
        return normal * 2 / 3
    return special + (normal - special * 1.5)


def sell(name, amount):
    if sold[name] + amount > fish[name]["demand"]:
        print("Sorry, not that many people want " + name)
        return
    need = {}
    for s in supplies:
        need[s] = round(fish[name][s] * amount, 3)
    days = days_for(name, sold[name] + amount) - days_for(name, sold[name])
    problems = []
    if days > game["days"] + 0.0001:
        problems.append("days")
    for s in supplies:
        if need[s] > round(warehouse["main"][s] + warehouse["aux"][s], 3):
            problems.append(s)
    if problems != []:
        print("Sorry, not enough", problems)
        print("That order needs", need, "and", round(days, 2), "days")
        return
    for s in supplies:
        from_main = min(need[s], warehouse["main"][s])
        warehouse["main"][s] = round(warehouse["main"][s] - from_main, 3)
        warehouse["aux"][s] = round(warehouse["aux"][s] - (need[s] - from_main), 3)
    game["days"] -= days
    game["cash"] += amount * fish[name]["price"]
    sold[name] += amount
    print("Sale made! You got £" + str(amount * fish[name]["price"]))


def sales_menu():
    game["days"] = len(staff) * 12 * 5
    for name in fish:
        sold[name] = 0
    while True:
        print("Days left:", round(game["days"], 2))
        name = menu("SALES MENU", list(fish) + ["Finish selling"])
        if name == "Finish selling":
            break
        print(fish[name])
        amount = input("Type how many: ")
        if amount.isdigit():
            sell(name, int(amount))
        else:
            print("That is not a whole number")
    print("Sold this quarter:", sold)
    print("Warehouses:", warehouse)


def pay_bills():
    bills = {"wages": len(staff) * 500 * 12, "fixed": 1500}
    storage = {}
    for s in supplies:
        left = warehouse["main"][s]
        storage[s] = round(left * storage_rate[s], 4)
    game["cash"] -= sum(bills.values()) + sum(storage.values())
    print("Bills:", bills)
    print("Storage:", storage)
    print("Cash after bills: £" + str(round(game["cash"] + 0.000001, 2)))
    if round(game["cash"], 6) < 0:
        game["bankrupt"] = True


def go_off():
    for w in warehouse:
        for s in supplies:
            lost = round(warehouse[w][s] * loss_rate[s])
            lost = min(lost, warehouse[w][s])
            warehouse[w][s] = round(warehouse[w][s] - lost, 3)
    print("Some supplies went off. Warehouses:", warehouse)


def restock():
    print(vendors)
    vendor = menu("VENDOR MENU", list(vendors))
    shopping = {}
    cost = 0
    for s in supplies:
        shopping[s] = round(sum(capacity[w][s] - warehouse[w][s] for w in warehouse), 3)
        cost += shopping[s] * vendors[vendor][s]
    print("Shopping list:", shopping)
    print(vendor + " wants £" + str(round(cost, 2)))
    if game["cash"] < 0:
        print("You can't afford it")
        game["bankrupt"] = True
        return
    game["cash"] -= cost
    for w in warehouse:
        warehouse[w] = dict(capacity[w])
    print("Warehouses:", warehouse)


print("WELCOME TO THE FISH HATCHERY")
total = 8
if menu("LENGTH MENU", ["Normal game (8 quarters)", "Choose my own"]) == "Choose my own":
    typed = ""
    while not typed.isdigit() or int(typed) < 1:
        typed = input("Type the number of quarters: ")
    total = int(typed)

while game["quarter"] < total:
    game["quarter"] += 1
    print()
    print("******** QUARTER " + str(game["quarter"]) + " ********")
    print("You have £" + str(round(game["cash"] + 0.000001, 2)))
    staff_menu()
    sales_menu()
    pay_bills()
    if game["bankrupt"]:
        break
    go_off()
    restock()
    if game["bankrupt"]:
        break
    print("Quarter finished with £" + str(round(game["cash"] + 0.000001, 2)))

print()
if game["bankrupt"]:
    print("YOU WENT BANKRUPT")
else:
    print("WELL DONE, THE GAME IS OVER")
print([game["quarter"], round(game["cash"] + 0.000001, 2), list(staff)])
