import java.io.File;
import java.io.IOException;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(new File(args[0]));
        int teamSize = in.nextInt();
        int numDwarves = in.nextInt();
        in.nextLine(); // rest of the line

        Barracks barracks = new Barracks();
        for (int i = 0; i < numDwarves; i++) {
            String name = in.nextLine();
            barracks.add(new Dwarf(name));
        }

        int numPots = in.nextInt();
        Pot[] pots = new Pot[numPots];
        for (int i = 0; i < numPots; i++) {
            int coins = in.nextInt();
            int days = in.nextInt();
            pots[i] = new Pot(coins, days);
        }
        in.close();

        Ledger ledger = new Ledger(args[1], numPots, teamSize);
        Foreman foreman = new Foreman(barracks, pots, teamSize, ledger);

        int day = 0;
        while (!foreman.isFinished()) {
            System.out.println("Simulating day " + day);
            System.out.println("One more day of work!");
            ledger.startDay();
            barracks.newMorning();
            foreman.welcomeTeams();
            foreman.sendTeams();
            System.out.println("Glad to report our vaults contain " + foreman.getVault() + " gold coins so far.");
            System.out.println();
            ledger.writeDay(day, foreman.getVault());
            day++;
        }
        System.out.println("Simulation was completed!");
        ledger.close();
    }
}
