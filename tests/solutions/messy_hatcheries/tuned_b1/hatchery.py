# fish hatchery simulaton

# fertilizer ml, feed, salt, days, demand, price
fishs = {
    "Clef Fins": [100, 12, 2, 2, 25, 250],
    "Timpani Snapper": [50, 9, 2, 1, 10, 350],
    "Andalusian Brim": [90, 6, 2, 0.5, 15, 250],
    "Plagal Cod": [100, 10, 2, 2, 20, 400],
    "Fugue Flounder": [200, 12, 2, 2.5, 30, 550],
    "Modal Bass": [300, 12, 6, 3, 50, 500],
}
things = ["fertilizer", "feed", "salt"]
main_max = [20, 400, 200]
aux_max = [10, 200, 100]
lose = [0.4, 0.1, 0]
keep_price = [0.1, 1, 1]
shop1 = [0.3, 0.1, 0.05]
shop2 = [0.2, 0.4, 0.25]

money = 10000
main = [20, 400, 200]
aux = [10, 200, 100]
workers = {}


def ask_number(text):
    while True:
        try:
            return int(input(text))
        except ValueError:
            print("this is not number, plese again")


def change_workers():
    print("now you have technican:", list(workers))
    n = ask_number("how many technican you want add? (minus is for fire, 0 is no change) ")
    while len(workers) + n < 1 or len(workers) + n > 5:
        print("no possible, must to have 1 until 5 technican")
        n = ask_number("how many technican you want add? (minus is for fire, 0 is no change) ")
    while n > 0:
        name = input("what is name of new person: ").strip()
        if name == "" or name in workers:
            print("this name can not use")
            continue
        good = input("he is specalist for wich fish? (only enter if nothing): ").strip().title()
        while good != "" and good not in fishs:
            print("i dont know this fish, we have", list(fishs))
            good = input("he is specalist for wich fish? (only enter if nothing): ").strip().title()
        workers[name] = good
        print(name, "is start to work")
        n = n - 1
    while n < 0:
        name = input("who must go away: ").strip()
        if name in workers:
            del workers[name]
            print("bye bye", name)
            n = n + 1
        else:
            print("he is not work here")
    print("DEBUG", workers)


def days_for(fish, how_many):
    normal = fishs[fish][3] * how_many
    special = 45 * list(workers.values()).count(fish)
    if normal * 2 / 3 <= special:
        return normal * 2 / 3
    # specalist is finish his days, the rest is normal speed
    return special + (normal - special * 1.5)


def sell_fish():
    days = 45 * len(workers)
    earn = 0
    print("we have", days, "days for work")
    for fish in fishs:
        f = fishs[fish]
        while True:
            n = ask_number(fish + " (peoples want " + str(f[4]) + ", price " + str(f[5]) + ") how much you sell? ")
            if n == 0:
                break
            if n < 0 or n > f[4]:
                print("can not, demand is only 0 until", f[4])
                continue
            need = [f[0] * n / 1000, f[1] * n, f[2] * n]
            d = days_for(fish, n)
            print("need", need, "d =", d)
            ok = True
            if d > days + 0.000001:
                print("not enought days!! need", d, "but have", days)
                ok = False
            for i in range(3):
                have = main[i] + aux[i]
                if need[i] > have + 0.000001:
                    print("not enought", things[i], "!! need", need[i], "but have", have)
                    ok = False
            if not ok:
                print("order is refuse, try more small")
                continue
            for i in range(3):
                if need[i] <= main[i]:
                    main[i] = main[i] - need[i]
                else:
                    aux[i] = max(0, aux[i] - need[i])
                    main[i] = 0
            days = days - d
            earn = earn + n * f[5]
            print("ok selled", n, fish, "for", n * f[5], "pound")
            print("DEBUG", main, aux, days)
            break
    return earn


def go_bad(house):
    for i in range(3):
        bad = int(round(house[i] * lose[i], 6))
        if bad > house[i]:
            bad = house[i]
        house[i] = house[i] - bad


print("Wellcome in my fish hatchery")
q = input("how many quaters you want play? (enter is 8) ").strip()
while q != "" and (not q.isdigit() or int(q) < 1):
    q = input("wrong. how many quaters you want play? ").strip()
total = 8 if q == "" else int(q)

alive = True
for quater in range(1, total + 1):
    print()
    print("------ quater", quater)
    print("money in begining:", money)
    change_workers()

    earn = sell_fish()
    money = money + earn
    print("all fish give us", earn, "so money is", money)

    for name in workers:
        salery = 500 * 9
        money = money - salery
        print("pay salery to", name, salery)
    money = money - 1500
    print("pay rent and electric 1500")

    keep = 0
    for i in range(3):
        left = main[i]
        print("  ", things[i], left, "->", left * keep_price[i])
        keep = keep + left * keep_price[i]
    money = money - keep
    print("warehose cost is", keep)
    print("money after pay everythings:", money)
    if round(money, 6) < 0:
        print("sorry you are BANKRUPT in quater", quater, ", no money for the payments")
        alive = False
        break

    go_bad(main)
    go_bad(aux)
    print("some suplies is become bad, now main", main, "aux", aux)

    v = ask_number("from who you buy? 1=Slippery Lakes 2=Scaly Wholesaler : ")
    while v != 1 and v != 2:
        v = ask_number("only 1 or 2. from who you buy? ")
    shop = shop1 if v == 1 else shop2
    bill = 0
    for i in range(3):
        buy = main_max[i] - main[i] + aux_max[i] - aux[i]
        print("test buy", i, buy, shop[i])
        bill = bill + buy * shop[i]
    print("vender want", bill)
    if round(money - bill, 6) < 0:
        print("you have only", money, "and can not pay him. you are BANKRUPT in quater", quater)
        alive = False
        break
    money = money - bill
    main = main_max[:]
    aux = aux_max[:]
    print("warehoses is full again")
    print("quater", quater, "finish, you have", money, "pound")

if alive:
    print("congratulation, hatchery is survive with", money)
print("thank for playing")
