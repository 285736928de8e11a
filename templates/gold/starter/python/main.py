"""Gold Fetchers before the union: dwarves go alone, and never rest."""


class Dwarf:
    """A dwarf, who is either at home or away on a trip."""

    def __init__(self, name):
        self.name = name
        self.away = False

    def is_ready(self):
        """Can this dwarf leave today?"""
        return not self.away

    def leave(self):
        self.away = True

    def come_home(self):
        self.away = False


class Trip:
    """One walk to a pot and back: who went, and when it ends."""

    def __init__(self, dwarf, return_day):
        self.dwarf = dwarf
        self.return_day = return_day


class Pot:
    """A pot of gold, far from home."""

    def __init__(self, number, coins, days):
        self.number = number
        self.coins = coins
        self.days = days  # of a trip there and back
        self.trip = None  # None while nobody is out for this pot

    def is_waiting(self):
        """Does this pot have coins, and nobody who is fetching them?"""
        return self.coins > 0 and self.trip is None

    def start_trip(self, dwarf, today):
        dwarf.leave()
        self.trip = Trip(dwarf, today + self.days)

    def end_trip(self):
        """Bring the dwarf home, and return the number of coins that the dwarf took from this pot."""
        self.trip.dwarf.come_home()
        self.trip = None
        load = 1
        self.coins -= load
        return load


class Manager:
    """The manager sends the dwarves to the pots, and keeps the vault."""

    def __init__(self, dwarves, pots):
        self.dwarves = dwarves
        self.pots = pots
        self.vault = 0

    def is_done(self):
        """Are all the pots empty?"""
        return all(pot.coins == 0 for pot in self.pots)

    def run_day(self, day):
        """Do one day's work, and print what happens."""
        print(f"Simulating day {day}")
        print("One more day of work!")
        self.welcome_back(day)
        self.send_out(day)
        print(f"Glad to report our vaults contain {self.vault} gold coins so far.")
        print()

    def welcome_back(self, day):
        """End the trips that are over today, and put their coins in the vault."""
        print("Checking if any dwarf is back...")
        for pot in self.pots:
            if pot.trip is not None and pot.trip.return_day == day:
                name = pot.trip.dwarf.name
                load = pot.end_trip()
                self.vault += load
                print(f"Dwarf returned from its mission to gold pot: {pot.number}")
                print(f"Dwarf {name} has returned!")
                print(f"{name} collected {load} gold coin(s) today.")

    def send_out(self, day):
        """Send a dwarf to each waiting pot, as long as one is ready."""
        print("Doing job assignments for the day...")
        for pot in self.pots:
            if pot.is_waiting():
                dwarf = self.first_ready_dwarf()
                if dwarf is None:
                    print(f"No dwarfs available! No one was assigned to pot: {pot.number}")
                else:
                    pot.start_trip(dwarf, day)
                    print(f"Assigning {dwarf.name}")
                    print(f"Assigned a dwarf to pot: {pot.number}")

    def first_ready_dwarf(self):
        """Return the first dwarf on the list who can leave, or None if nobody can."""
        for dwarf in self.dwarves:
            if dwarf.is_ready():
                return dwarf
        return None


def main():
    """Set up the company, and run it until the work is done."""
    names = ["Azaghâl", "Balin", "Dís", "Durin", "Gimli", "Náin", "Thrór"]
    dwarves = [Dwarf(name) for name in names]
    pots = [Pot(0, coins=3, days=2), Pot(1, coins=3, days=1), Pot(2, coins=4, days=3)]

    manager = Manager(dwarves, pots)
    day = 0
    while not manager.is_done():
        manager.run_day(day)
        day += 1
    print("Simulation was completed!")


if __name__ == "__main__":
    main()
