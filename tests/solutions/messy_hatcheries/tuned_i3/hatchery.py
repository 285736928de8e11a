from math import ceil


class Fish:
    def __init__(self, name, fert, feed, salt, days, demand, price):
        self.name = name
        self.uses = {'fertiliser': fert / 1000, 'feed': feed, 'salt': salt}
        self.days = days
        self.demand = demand
        self.price = price


class Technician:
    def __init__(self, name, special, quarter=1):
        self.name = name
        self.special = special
        self.quarter = quarter


species = [Fish('Clef Fins', 100, 12, 2, 2, 25, 250),
           Fish('Timpani Snapper', 50, 9, 2, 1, 10, 350),
           Fish('Andalusian Brim', 90, 6, 2, 0.5, 15, 250),
           Fish('Plagal Cod', 100, 10, 2, 2, 20, 400),
           Fish('Fugue Flounder', 200, 12, 2, 2.5, 30, 550),
           Fish('Modal Bass', 300, 12, 6, 3, 50, 500)]
MAIN = {'fertiliser': 20, 'feed': 400, 'salt': 200}
AUX = {'fertiliser': 10, 'feed': 200, 'salt': 100}
decay = {'fertiliser': 0.4, 'feed': 0.1, 'salt': 0.0}
holding = {'fertiliser': 0.1 / 1000, 'feed': 1.0, 'salt': 1.0}
sellers = {'1': ('Slipery Lakes', {'fertiliser': 0.3, 'feed': 0.1, 'salt': 0.05}),
           '2': ('Scaly Wholesalers', {'fertiliser': 0.2, 'feed': 0.4, 'salt': 0.25})}

money = 10000
main = MAIN.copy()
aux = AUX.copy()
team = []
history = []

try:
    length = int(input('number of quarters to run [8]: '))
except ValueError:
    length = 8

for q in range(1, length + 1):
    print('\n***** QUARTER %d *****' % q)
    print('cash brought forward £' + str(round(money, 2)))

    # technicians
    while True:
        try:
            n = int(input('technicians to hire (minus to fire): '))
        except ValueError:
            continue
        if 1 <= len(team) + n <= 5:
            break
        print('must have 1 to 5 technicians')
    target = len(team) + n
    while len(team) < target:
        name = input('hire name: ')
        special = input('specialist in ' + '/'.join(f.name for f in species) + '/none: ')
        team.append(Technician(name, special.strip().lower()))
        print('Hired', name, 'on 500 a week in quarter', team[-1].quarter)
    while len(team) > target:
        name = input('fire name: ')
        for t in team:
            if t.name == name:
                team.remove(t)
                print('Fired', name, 'on 500 a week in quarter', t.quarter)
                break

    # sell as many as we can
    days = 45 * len(team)
    income = 0
    for fish in species:
        fast = 45 * len([t for t in team if t.special == fish.name.lower()])
        count = fish.demand
        reason = ''
        while True:
            work = count * fish.days
            work = max(work * 2 / 3, work - fast / 2)
            missing = [k for k in MAIN if count * fish.uses[k] > main[k] + aux[k] + 1e-9]
            if missing:
                reason = 'insufficient %s, storage has %s' % (missing[0], round(main[missing[0]] + aux[missing[0]], 2))
            elif count > 0 and fish.days > days + 1e-9:
                reason = 'insufficient labour, %s days available' % round(days, 2)
            else:
                break
            count -= 1
        print('Fish %s: %d, sell %d' % (fish.name, fish.demand, count))
        if reason:
            print('   could not make the other %d: %s' % (fish.demand - count, reason))
        for k in MAIN:
            used = count * fish.uses[k]
            if used > main[k]:
                aux[k] = round(aux[k] - (used - main[k]), 4)
                main[k] = 0
            else:
                main[k] = round(main[k] - used, 4)
        income += count * fish.price
    money += income

    # costs
    wages = len(team) * 500 * 12
    print('Paid technicians', [t.name for t in team], wages)
    print('Paid fixed costs 1500')
    storage = 0
    for k in MAIN:
        cost = (main[k] + aux[k]) * holding[k]
        print('Paid warehouses for', k, round(cost, 6))
        storage += cost
    money -= wages + 1500 + storage
    history.append((q, income, wages + 1500 + storage))
    if money < 0:
        print('Cash is £' + str(money), '- bankrupt in quarter', q)
        break

    for house in (main, aux):
        for k in house:
            house[k] = ceil(round(house[k] * (1 - decay[k]), 6))
    after = 'main ' + str(main) + '\nauxillary ' + str(aux)

    # restock
    for key in sellers:
        print(key + '.', sellers[key][0])
    choice = ''
    while choice not in sellers:
        choice = input('vendor number: ').strip()
    bill = 0
    for k in MAIN:
        bill += (MAIN[k] - main[k] + AUX[k] - aux[k]) * sellers[choice][1][k]
    if bill > money:
        print('Supplies cost £%.2f and we only have £%.2f - bankrupt in quarter %d' % (bill, money, q))
        break
    print('Restocked from', sellers[choice][0], 'total', round(bill, 2))
    main = MAIN.copy()
    aux = AUX.copy()

    print('Hatchery Name: Fin City')
    print(after)
    print('technicians', {t.name: t.special for t in team})
    print('end of quarter', q)

print('\n***** SUMMARY *****')
for row in history:
    print('quarter %d: income %d, running costs %.2f' % row)
print('Fin City final cash £' + str(round(money, 2)))
