"""The handout's rules, step by step and with floats. It needs the starter's figures.py beside it."""

from math import ceil

import figures as f

cash, staff, days_each = f.STARTING_CASH, [], f.WORKING_WEEKS * f.DAYS_A_WEEK
for quarter in range(1, int(input()) + 1):
    print("Quarter", quarter)
    change = int(input())
    staff = staff[: len(staff) + change] + [(input(), int(input())) for _ in range(change)]
    for name, specialty in staff:
        print(f"Technician {name}" + (f", specialist in {f.SPECIES[specialty - 1].name}" if specialty else ""))
    pool, revenue, held = days_each * len(staff), 0, [[it.main, it.auxiliary] for it in f.SUPPLIES]
    for number, fish in enumerate(f.SPECIES, 1):
        ordered = int(input())
        specialists = sum(specialty == number for _, specialty in staff)
        quick = min(ordered * fish.days, specialists * days_each / f.SPECIALIST_TIME)
        days = quick * f.SPECIALIST_TIME + (ordered * fish.days - quick)
        needs = [(ordered * need, both) for need, both in zip(fish.needs, held, strict=True)]
        fits = ordered <= f.in_quarter(fish.demand, quarter) and days <= pool
        sold = ordered if fits and all(need <= sum(both) for need, both in needs) else 0
        print(f"{fish.name}: ordered {ordered}, sold {sold}")
        if sold:
            pool, revenue = pool - days, revenue + sold * f.in_quarter(fish.price, quarter)
            for need, both in needs:
                both[:] = max(0, both[0] - need), both[1] - max(0, need - both[0])
    wages = len(staff) * f.WEEKLY_WAGE * f.PAID_WEEKS
    storage = sum(sum(both) * it.storage for it, both in zip(f.SUPPLIES, held, strict=True))
    print(f"Revenue: {revenue:.2f}\nWages: {wages:.2f}\nFixed cost: {f.FIXED_COST:.2f}\nStorage: {storage:.2f}")
    cash += revenue - wages - f.FIXED_COST - storage
    if cash >= 0:
        supplier, bill = f.SUPPLIERS[int(input()) - 1], 0
        for it, both, prices in zip(f.SUPPLIES, held, supplier.prices, strict=True):
            kept = sum(max(0, each - ceil(each * it.loss_percent / 100)) for each in both)
            bill += (it.main + it.auxiliary - kept) * f.in_quarter(prices, quarter)
        print(f"Restocking from {supplier.name}: {bill:.2f}")
        cash -= bill
    print(f"Closing cash: {cash:.2f}")
    if cash < 0:
        print("The hatchery is bankrupt.")
        break
