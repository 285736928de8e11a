from math import ceil

species = [
    {"name": "Clef Fins", "uses": [0.1, 12, 2], "time": 2, "limit": 25, "pays": 250},
    {"name": "Timpani Snapper", "uses": [0.05, 9, 2], "time": 1, "limit": 10, "pays": 350},
    {"name": "Andalusian Brim", "uses": [0.09, 6, 2], "time": 0.5, "limit": 15, "pays": 250},
    {"name": "Plagal Cod", "uses": [0.1, 10, 2], "time": 2, "limit": 20, "pays": 400},
    {"name": "Fugue Flounder", "uses": [0.2, 12, 2], "time": 2.5, "limit": 30, "pays": 550},
    {"name": "Modal Bass", "uses": [0.3, 12, 6], "time": 3, "limit": 50, "pays": 500},
]

# always in the order fertiliser, feed, salt
goods = ["litres of fertiliser", "kg of feed", "kg of salt"]
big_size = [20, 400, 200]
small_size = [10, 200, 100]
keeping = [0.10, 1, 1]
spoils = [0.4, 0.1, 0]
shops = {1: [0.30, 0.10, 0.05], 2: [0.20, 0.40, 0.25]}

days_each = 9 * 5
tiny = 0.000001


def pounds(amount):
    if amount < -tiny:
        return f"-£{-amount:,.2f}"
    return f"£{abs(amount):,.2f}"


def update_team(team):
    change = int(input("How many people join (or leave, with a minus)? "))
    while len(team) + change < 1 or len(team) + change > 5:
        change = int(input("The team must have 1 to 5 people. How many? "))
    while change > 0:
        who = input("What is the new person called? ")
        skill = int(input("Which fish are they good at (1-6, or 0)? "))
        team.append({"who": who, "skill": skill})
        print("Welcome aboard,", who)
        change = change - 1
    while change < 0:
        print("Goodbye,", team[-1]["who"])
        del team[-1]
        change = change + 1


def workload(orders, team):
    total = 0
    for n in range(len(orders)):
        work = orders[n] * species[n]["time"]
        for person in team:
            if person["skill"] == n + 1:
                own = min(work * 2 / 3, days_each)
                total = total + own
                work = work - own * 1.5
        total = total + work
    return total


def amount_used(orders, g):
    total = 0
    for n in range(len(orders)):
        total = total + orders[n] * species[n]["uses"][g]
    return total


def find_problem(orders, team):
    newest = len(orders) - 1
    if orders[newest] < 0:
        return "you can't sell less than nothing"
    if orders[newest] > species[newest]["limit"]:
        return "customers don't want that many"
    if workload(orders, team) > len(team) * days_each + tiny:
        return "the team hasn't got time"
    for g in range(3):
        if amount_used(orders, g) > big_size[g] + small_size[g] + tiny:
            return "there aren't enough " + goods[g]
    return ""


def take_orders(team):
    orders = []
    for fish in species:
        wanted = int(input("How many " + fish["name"] + " (up to " + str(fish["limit"]) + ")? "))
        problem = find_problem([*orders, wanted], team)
        if problem == "":
            orders.append(wanted)
            print("  OK!")
        else:
            orders.append(0)
            print("  Order cancelled because " + problem + ".")
    return orders


def leftovers(orders):
    big = []
    small = []
    for g in range(3):
        used = amount_used(orders, g)
        if used <= big_size[g]:
            big.append(big_size[g] - used)
            small.append(small_size[g])
        else:
            big.append(0)
            small.append(big_size[g] + small_size[g] - used)
    return big, small


def after_spoiling(amount, g):
    amount = amount - ceil(amount * spoils[g] - tiny)
    if amount < 0:
        amount = 0
    return amount


def shopping(big, small):
    shop = int(input("Buy from Slippery Lakes (1) or Scaly Wholesaler (2)? "))
    while shop not in shops:
        shop = int(input("Just 1 or 2 please: "))
    total = 0
    for g in range(3):
        to_buy = big_size[g] - after_spoiling(big[g], g)
        to_buy = to_buy + small_size[g] - after_spoiling(small[g], g)
        print("  ordering", round(to_buy, 2), goods[g])
        total = total + to_buy * shops[shop][g]
    return total


money = 10000
team = []
print("~~~ My Fish Farm ~~~")
print("You start with " + pounds(money) + " in the bank.")
length = int(input("How many quarters shall we play? "))
q = 0
broke = False
while q < length and not broke:
    q = q + 1
    print()
    print("--- Q" + str(q) + " of " + str(length) + " ---")
    update_team(team)
    orders = take_orders(team)
    takings = 0
    for n in range(6):
        takings = takings + orders[n] * species[n]["pays"]
    big, small = leftovers(orders)
    storage = 0
    for g in range(3):
        storage = storage + (big[g] + small[g]) * keeping[g]
    wages = len(team) * 500 * 12
    overheads = 1500
    print("Takings   " + pounds(takings))
    print("Wages     " + pounds(wages))
    print("Overheads " + pounds(overheads))
    print("Storage   " + pounds(storage))
    money = money + takings - wages - overheads - storage
    if money >= -tiny:
        print("That leaves " + pounds(money) + " to go shopping with.")
        spent = shopping(big, small)
        print("The delivery costs " + pounds(spent))
        money = money - spent
    print("You finish Q" + str(q) + " with " + pounds(money) + " in the bank.")
    if money < -tiny:
        broke = True

if broke:
    print("Oh no, the farm has gone bust! GAME OVER")
else:
    print("Well done, the farm is still in business!")
