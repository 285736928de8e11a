"""What is typed into the hatcheries under tests/solutions."""


def keystrokes(config, plans):
    species, suppliers = [each.name for each in config.species], [each.name for each in config.suppliers]
    typed, staff = [len(plans)], 0
    for plan in plans:
        typed.append(len(plan.technicians) - staff)
        for hired in plan.technicians[staff:]:
            typed += [hired.name, ["", *species].index(hired.specialty)]
        typed += [*(plan.sell.get(name, 0) for name in species), suppliers.index(plan.supplier) + 1]
        staff = len(plan.technicians)
    return "".join(f"{each}\n" for each in typed)
