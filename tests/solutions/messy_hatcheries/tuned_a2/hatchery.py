import math

# fert ml, feed, salt, days, demand, price
fish = {
    "Clef Fins": [100, 12, 2, 2, 25, 250],
    "Timpani Snapper": [50, 9, 2, 1, 10, 350],
    "Andalusian Brim": [90, 6, 2, 0.5, 15, 250],
    "Plagal Cod": [100, 10, 2, 2, 20, 400],
    "Fugue Flounder": [200, 12, 2, 2.5, 30, 550],
    "Modal Bass": [300, 12, 6, 3, 50, 500],
}
cap1 = [20000, 400, 200]
cap2 = [10000, 200, 100]
unit = [1000, 1, 1]
loss = [40, 10, 0]
keep = [0.1, 1, 1]
shop = {"1": [0.3, 0.1, 0.05], "2": [0.2, 0.4, 0.25]}
w1 = cap1[:]
w2 = cap2[:]
cash = 10000
staff = {}


def days(sold):
    d = 0
    for f in sold:
        t = sold[f] * fish[f][3]
        rate = 1 / 3
        fast = min(t, list(staff.values()).count(f) * 45 / rate)
        d += fast * rate + t - fast
    return round(d, 6)


n = "?"
while n != "" and not (n.isdecimal() and int(n) > 0):
    n = input("quarters [8]: ").strip()
n = int(n or 8)

for q in range(1, n + 1):
    print("Q" + str(q))
    while True:
        c = input("h=hire f=fire enter=go: ").strip().lower()
        if c == "h" and len(staff) < 5:
            name = input("name: ").strip()
            s = input("best fish (or blank): ").strip().title()
            if name == "" or name in staff or (s != "" and s not in fish):
                print("no")
            else:
                staff[name] = s
        elif c == "f" and len(staff) > 1:
            name = input("who: ").strip()
            if name in staff:
                del staff[name]
            else:
                print("no")
        elif c == "" and len(staff) > 0:
            break
        else:
            print("no (1-5 staff)")

    # sell all we can, dearest first
    sold = {}
    rev = 0
    for f in sorted(fish, key=lambda x: -fish[x][5]):
        sold[f] = 0
        for k in range(1, fish[f][4]):
            if any(w1[i] + w2[i] < fish[f][i] for i in range(3)):
                break
            sold[f] += 1
            if days(sold) > 45 * len(staff):
                sold[f] -= 1
                break
            for i in range(3):
                a = min(w1[i], fish[f][i])
                w1[i] -= a
                w2[i] -= fish[f][i] - a
            rev += fish[f][5]
    print("sold", sum(sold.values()), "fish for", rev)

    pay = len(staff) * 500 * 9 + 1500
    st = 0
    for i in range(3):
        st += (w1[i] + w2[i]) / unit[i] * keep[i]
    cash = round(cash + rev - pay - st, 6)
    print("wages+fixed", pay, "storage", round(st, 2))
    if cash < 0:
        print("bankrupt", round(cash, 2))
        break

    for w in [w1]:
        for i in range(3):
            w[i] = max(0, w[i] - math.ceil(w[i] * loss[i] / (100 * unit[i])) * unit[i])

    v = ""
    while v not in shop:
        v = input("vendor 1=Slippery 2=Scaly: ").strip()
    bill = 0
    for i in range(3):
        bill += (cap1[i] + cap2[i] - w1[i] - w2[i]) / unit[i] * shop[v][i]
    cash = round(cash - bill, 6)
    print("refill", round(bill, 2))
    if cash < 0:
        print("bankrupt", round(cash, 2))
        break
    w1 = cap1[:]
    w2 = cap2[:]
    print("cash", round(cash, 2))
else:
    print("done")
