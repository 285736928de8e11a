import java.util.Locale;
import java.util.Scanner;

/** The fish hatchery. It reads every answer in the right order, but keeps no accounts yet. */
public class Main {
    static final Scanner INPUT = new Scanner(System.in); // Make only this one Scanner.
    static double cash = Figures.STARTING_CASH;

    public static void main(String[] args) {
        int quarters = readNumber();
        for (int quarter = 1; quarter <= quarters; quarter++) {
            System.out.println("Quarter " + quarter);
            changeStaff();
            sell(quarter);
            pay("Wages", 0); // TODO
            pay("Fixed cost", 0); // TODO
            pay("Storage", 0); // TODO
            // TODO: Is the hatchery bankrupt?
            restock(quarter);
            printMoney("Closing cash", cash);
            // TODO: After a bankruptcy, say so and stop.
        }
    }

    static void changeStaff() {
        int change = readNumber();
        for (int hired = 0; hired < change; hired++) {
            String name = INPUT.nextLine();
            int specialty = readNumber(); // 1 is the first species, and 0 is none
            // TODO: Remember this technician.
        }
        // TODO: If the change is negative, let technicians go.
    }

    static void sell(int quarter) {
        for (Species species : Figures.SPECIES) {
            int ordered = readNumber();
            int sold = ordered; // TODO: Does the order fit? If so, use what it needs, and add the revenue.
            System.out.println(species.name + ": ordered " + ordered + ", sold " + sold);
        }
    }

    static void restock(int quarter) {
        Supplier supplier = Figures.SUPPLIERS[readNumber() - 1];
        double cost = 0; // TODO: Take away the losses, and fill the warehouses.
        pay("Restocking from " + supplier.name, cost);
    }

    static void pay(String label, double amount) {
        cash -= amount;
        printMoney(label, amount);
    }

    /** Reads a line with a whole number on it. */
    static int readNumber() {
        return Integer.parseInt(INPUT.nextLine().trim());
    }

    /** Prints an amount with two decimals. */
    static void printMoney(String label, double amount) {
        System.out.println(label + ": " + String.format(Locale.ROOT, "%.2f", amount));
    }
}
