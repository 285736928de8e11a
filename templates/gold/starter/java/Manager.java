/** The manager sends the dwarves to the pots, and keeps the vault. */
public class Manager {
    private final Dwarf[] dwarves;
    private final Pot[] pots;
    private int vault = 0;

    public Manager(Dwarf[] dwarves, Pot[] pots) {
        this.dwarves = dwarves;
        this.pots = pots;
    }

    /** Are all the pots empty? */
    public boolean isDone() {
        for (Pot pot : pots) {
            if (!pot.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Does one day's work, and prints what happens. */
    public void runDay(int day) {
        System.out.println("Simulating day " + day);
        System.out.println("One more day of work!");
        welcomeBack(day);
        sendOut(day);
        System.out.println("Glad to report our vaults contain " + vault + " gold coins so far.");
        System.out.println();
    }

    /** Ends the trips that are over today, and puts their coins in the vault. */
    private void welcomeBack(int day) {
        System.out.println("Checking if any dwarf is back...");
        for (Pot pot : pots) {
            Trip trip = pot.getTrip();
            if (trip != null && trip.endsOn(day)) {
                String name = trip.getDwarf().getName();
                int load = pot.endTrip();
                vault += load;
                System.out.println("Dwarf returned from its mission to gold pot: " + pot.getNumber());
                System.out.println("Dwarf " + name + " has returned!");
                System.out.println(name + " collected " + load + " gold coin(s) today.");
            }
        }
    }

    /** Sends a dwarf to each waiting pot, as long as one is ready. */
    private void sendOut(int day) {
        System.out.println("Doing job assignments for the day...");
        for (Pot pot : pots) {
            if (pot.isWaiting()) {
                Dwarf dwarf = firstReadyDwarf();
                if (dwarf == null) {
                    System.out.println("No dwarfs available! No one was assigned to pot: " + pot.getNumber());
                } else {
                    pot.startTrip(dwarf, day);
                    System.out.println("Assigning " + dwarf.getName());
                    System.out.println("Assigned a dwarf to pot: " + pot.getNumber());
                }
            }
        }
    }

    /** Returns the first dwarf on the list who can leave, or null if nobody can. */
    private Dwarf firstReadyDwarf() {
        for (Dwarf dwarf : dwarves) {
            if (dwarf.isReady()) {
                return dwarf;
            }
        }
        return null;
    }
}
