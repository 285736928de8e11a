# My fish hatchery game

fish_names = ["Clef Fins", "Timpani Snapper", "Andalusian Brim", "Plagal Cod", "Fugue Flounder", "Modal Bass"]
fish_fert = [100, 50, 90, 100, 200, 300]
fish_feed = [12, 9, 6, 10, 12, 12]
fish_salt = [2, 2, 2, 2, 2, 6]
fish_days = [2, 1, 0.5, 2, 2.5, 3]
fish_demand = [25, 10, 15, 20, 30, 50]
fish_price = [250, 350, 250, 400, 550, 500]

# these lists all go fertiliser, feed, salt
things = ["fertiliser", "feed", "salt"]
units = ["litres", "kg", "kg"]
main_size = [20, 400, 200]
aux_size = [10, 200, 100]
goes_off = [40, 10, 0]
keep_cost = [0.10, 1, 1]
slippery = [0.30, 0.10, 0.05]
scaly = [0.20, 0.40, 0.25]

cash = 10000
main = [20, 400, 200]
aux = [10, 200, 100]
people = []
good_at = []


def money(x):
    return "£" + format(x, ",.2f")


def have(i):
    return round(main[i] + aux[i], 3)


def ask_number(question, low, high):
    while True:
        try:
            n = int(input(question))
        except ValueError:
            print("Sorry, I only understand whole numbers.")
            continue
        if low <= n <= high:
            return n
        print("Sorry, it has to be somewhere from", low, "to", str(high) + ".")


def days_for(sold):
    total = 0
    for f in range(6):
        work = sold[f] * fish_days[f]
        expert_days = 45 * good_at.count(fish_names[f])
        if work * 2 / 3 <= expert_days:
            total = total + work * 2 / 3
        else:
            total = total + expert_days + (work - expert_days * 1.5)
    return round(total, 6)


def lost_from(amount, i):
    lost = round(amount * goes_off[i] / 100)
    if lost > amount:
        lost = amount
    return lost


def hire():
    name = input("What is your new technician called? ").strip()
    while name == "" or name in people:
        name = input("That name won't do, could you give me a different one? ").strip()
    while True:
        special = input("Is " + name + " especially good with one fish? Type its name, or just press enter if not: ").strip().title()
        if special == "" or special in fish_names:
            break
        print("I have never heard of that fish, sorry.")
    people.append(name)
    good_at.append(special)
    if special == "":
        print("Lovely, " + name + " has joined the team and will get £500 a week.")
    else:
        print("Lovely, " + name + " the " + special + " expert has joined the team and will get £500 a week.")


def fire():
    name = input("Who has to leave? ").strip()
    while name not in people:
        name = input("Nobody here is called that. Who has to leave? ").strip()
    good_at.pop(people.index(name))
    people.remove(name)
    print("We are all very sad to see " + name + " go.")


print("Hello and welcome to your very own fish hatchery!")
reply = input("How many quarters would you like to play for? (Just press enter for 8.) ").strip()
while reply != "" and not (reply.isdecimal() and int(reply) > 0):
    reply = input("I didn't get that. How many quarters would you like to play for? ").strip()
quarters = 8 if reply == "" else int(reply)
print("You are starting out with " + money(cash) + " and both of your warehouses are full. Good luck!")

broke = False
for q in range(1, quarters + 1):
    print()
    print("It is now quarter " + str(q) + " and you have " + money(cash) + " in the bank.")
    if len(people) == 0:
        print("Nobody works for you yet, so you will need to hire someone.")
    else:
        print("At the moment you employ " + " and ".join(people) + ".")
    change = ask_number("How many people would you like to hire? (A minus number lets people go, 0 changes nothing.) ", 1 - len(people), 5 - len(people))
    for n in range(abs(change)):
        if change > 0:
            hire()
        else:
            fire()
    all_days = 45 * len(people)
    print("Your team can work for " + str(all_days) + " days this quarter, and you still have " + money(cash) + ".")

    print()
    print("Let's sell some fish!")
    sold = [0, 0, 0, 0, 0, 0]
    for f in range(6):
        print(f"People would like {fish_demand[f]} {fish_names[f]} and they will pay £{fish_price[f]} for each one.")
        while True:
            n = ask_number("How many " + fish_names[f] + " shall we sell? ", 0, 100000)
            if n == 0:
                print("Okay, we won't sell any " + fish_names[f] + " this time.")
                break
            need = [n * fish_fert[f] / 1000, n * fish_feed[f], n * fish_salt[f]]
            trial = sold[:]
            trial[f] = n
            ok = True
            if n >= fish_demand[f]:
                print("Oh dear, there aren't enough customers for that many.")
                ok = False
            if days_for(trial) > all_days:
                print(f"Oh dear, that would take {days_for(trial) - days_for(sold):.1f} days and your team only has {all_days - days_for(sold):.1f} left.")
                ok = False
            for i in range(3):
                if need[i] > have(i):
                    print(f"Oh dear, that would need {need[i]:g} {units[i]} of {things[i]} and you only have {have(i):g}.")
                    ok = False
            if not ok:
                print("Please have another go.")
                continue
            for i in range(3):
                from_main = min(main[i], need[i])
                main[i] = round(main[i] - from_main, 3)
                aux[i] = round(aux[i] - (need[i] - from_main), 3)
            sold = trial
            cash = cash + n * fish_price[f]
            print(f"Hooray, you sold {n} {fish_names[f]} for {money(n * fish_price[f])}, so now you have {money(cash)}.")
            break
    print(f"That is all the fish done, and your team had {all_days - days_for(sold):.1f} days to spare.")

    print()
    print("Now I'm afraid it is time to pay the bills.")
    for name in people:
        wage = 500 * 9
        cash = cash - wage
        print("You paid " + name + " " + money(wage) + ", which leaves you with " + money(cash) + ".")
    cash = cash - 1500
    print("The rent and so on came to £1,500, so you are down to " + money(cash) + ".")
    for i in range(3):
        cost = have(i) * keep_cost[i]
        cash = round(cash - cost, 6)
        print(f"Looking after your leftover {have(i):g} {units[i]} of {things[i]} cost {money(cost)}, and now you have {money(cash)}.")
    if cash < 0:
        print("Oh no! You couldn't cover your bills, so the hatchery has gone bankrupt in quarter " + str(q) + ".")
        broke = True
        break

    for i in range(3):
        a = lost_from(main[i], i)
        b = lost_from(aux[i], i)
        main[i] = round(main[i] - a, 3)
        aux[i] = round(aux[i] - b, 3)
        if a + b > 0:
            print(f"Sadly {a + b:g} {units[i]} of your {things[i]} went off, so there is {have(i):g} left.")

    print()
    print("We had better go shopping. You have " + money(cash) + " to spend.")
    shop = ask_number("Would you like to buy from Slippery Lakes (1) or Scaly Wholesaler (2)? ", 1, 2)
    if shop == 1:
        shop_name = "Slippery Lakes"
        prices = slippery
    else:
        shop_name = "Scaly Wholesaler"
        prices = scaly
    bill = 0
    for i in range(3):
        bill = bill + (main_size[i] + aux_size[i] - have(i)) * prices[i]
    bill = round(bill, 6)
    print(shop_name + " would like " + money(bill) + " to fill everything up.")
    if cash <= 0:
        print("Oh no! You only have " + money(cash) + ", so the hatchery has gone bankrupt in quarter " + str(q) + ".")
        broke = True
        break
    cash = round(cash - bill, 6)
    main = main_size[:]
    aux = aux_size[:]
    print("Both warehouses are full again, and you finish quarter " + str(q) + " with " + money(cash) + ".")

print()
if broke:
    print("Never mind, better luck next time!")
else:
    print("Well done, you made it to the end with " + money(cash) + ". Thank you for playing!")
