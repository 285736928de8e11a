"""The fish hatchery. It reads every answer in the right order, but keeps no accounts yet."""

import figures


class Hatchery:
    def __init__(self):
        self.cash = figures.STARTING_CASH
        self.technicians = []

    def play_quarter(self, quarter):
        print("Quarter", quarter)
        self.change_staff(int(input()))
        for species in figures.SPECIES:
            self.sell(species, int(input()), quarter)
        self.pay("Wages", 0)  # TODO
        self.pay("Fixed cost", 0)  # TODO
        self.pay("Storage", 0)  # TODO
        # TODO: Is the hatchery bankrupt?
        self.restock(figures.SUPPLIERS[int(input()) - 1], quarter)
        print(f"Closing cash: {self.cash:.2f}")

    def change_staff(self, change):
        for _ in range(change):
            name = input()
            specialty = int(input())  # 1 is the first species, and 0 is none
            self.technicians.append((name, specialty))
        # TODO: If the change is negative, let technicians go.

    def sell(self, species, ordered, quarter):
        sold = ordered  # TODO: Does the order fit? If so, use what it needs, and add the revenue.
        print(f"{species.name}: ordered {ordered}, sold {sold}")

    def restock(self, supplier, quarter):
        cost = 0  # TODO: Take away the losses, and fill the warehouses.
        self.pay(f"Restocking from {supplier.name}", cost)

    def pay(self, label, amount):
        self.cash -= amount
        print(f"{label}: {amount:.2f}")


def main():
    hatchery = Hatchery()
    quarters = int(input())
    for quarter in range(1, quarters + 1):
        hatchery.play_quarter(quarter)
        # TODO: After a bankruptcy, say so and stop.


if __name__ == "__main__":
    main()
