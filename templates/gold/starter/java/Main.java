/** Gold Fetchers before the union: dwarves go alone, and never rest. Start the program here. */
public class Main {
    public static void main(String[] args) {
        // Letters with accents are written as codes, so that this file compiles on every computer.
        String[] names = {"Azagh\u00e2l", "Balin", "D\u00eds", "Durin", "Gimli", "N\u00e1in", "Thr\u00f3r"};
        Dwarf[] dwarves = new Dwarf[names.length];
        for (int i = 0; i < names.length; i++) {
            dwarves[i] = new Dwarf(names[i]);
        }

        // Each pot has its number, its coins, and the days of a trip there and back.
        Pot[] pots = {new Pot(0, 3, 2), new Pot(1, 3, 1), new Pot(2, 4, 3)};

        Manager manager = new Manager(dwarves, pots);
        int day = 0;
        while (!manager.isDone()) {
            manager.runDay(day);
            day++;
        }
        System.out.println("Simulation was completed!");
    }
}
