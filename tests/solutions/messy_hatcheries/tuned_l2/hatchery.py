import math

fish = ["clef fins", "timpani snapper", "andalusian brim", "plagal cod", "fugue flounder", "modal bass"]
use = [[100, 50, 90, 100, 200, 300],
       [12, 9, 6, 10, 12, 12],
       [2, 2, 2, 2, 2, 2]]
days = [2, 1, 0.5, 2, 2.5, 3]
dem = [25, 10, 15, 20, 30, 50]
price = [250, 350, 250, 400, 550, 500]
what = ["fertiliser", "feed", "salt"]

# main then aux, fert in ml
full = [20000, 400, 200, 10000, 200, 100]
k = [1000, 1, 1]
w = full[:]
cash = 10000
names = []
spec = []
p = [0.3, 0.1, 0.05]


def num(s):
    x = input(s).strip()
    while x != "" and not x.isdigit():
        x = input("number? ").strip()
    return int(x or 0)


def work(sold):
    t = 0
    for f in range(6):
        d = sold[f] * days[f]
        fast = min(d, spec.count(fish[f]) * 67.5)
        t += fast * 2 / 3 + d - fast
    return t


n = num("quarters? ") or 8
for q in range(n):
    while True:
        a = input("hire, fire or go? ").strip()
        if a == "hire":
            x = input("name? ")
            if len(names) == 5 or x in names:
                print("cant hire")
            else:
                names.append(x)
                spec.append(input("good at? ").strip().lower())
        elif a == "fire":
            x = input("who? ")
            if len(names) == 1 or x not in names:
                print("cant fire")
            else:
                i = names.index(x)
                names.pop(i)
                spec.pop(0)
        elif a == "go":
            if names:
                break
            print("need staff")

    sold = [0] * 6
    for f in range(6):
        while True:
            sold[f] = num(fish[f] + "? ")
            low = [what[s] for s in range(3) if use[s][f] * sold[f] > w[s] + w[s + 3]]
            if sold[f] > dem[f]:
                print("no, too many")
            elif low:
                print("no, not enough", low[0])
            elif work(sold) > len(names) * 45 + 0.0001:
                print("no, not enough time")
            else:
                break
        for s in range(3):
            w[s] -= use[s][f] * sold[f]
            if w[s] < 0:
                w[s + 3] += w[s]
                w[s] = 0
        cash += sold[f] * price[f]

    cash -= len(names) * 6000 + 1500
    for i in range(0, 5):
        cash -= w[i] / k[i % 3] * [0.1, 1, 1][i % 3]
    if cash < -0.000001:
        print("bankrupt, cash", round(cash, 2))
        break

    for i in range(6):
        u = k[i % 3]
        w[i] = max(0, w[i] - math.ceil(w[i] * [4, 1, 0][i % 3] / (10 * u)) * u)

    v = 0
    while v != 1 and v != 2:
        v = num("slippery 1 or scaly 2? ")
    if v == 2:
        p = [0.2, 0.4, 0.25]
    for i in range(6):
        cash -= (full[i] - w[i]) / k[i % 3] * p[i % 3]
        w[i] = full[i]
    if cash < -0.000001:
        print("bankrupt, cash", round(cash, 2))
        break
    print("cash", round(cash, 2))
