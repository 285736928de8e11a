import java.io.File;
import java.io.FileWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Scanner;

public class GoldMine {
    public static void main(String[] args) throws IOException {
        Manager manager = readConfig(args[0]);
        PrintWriter report = new PrintWriter(new FileWriter(args[1]));

        int day = 0;
        while (!manager.isDone()) {
            System.out.println("Simulating day " + day);
            manager.startDay();
            manager.checkReturns(day);
            manager.assignJobs(day);
            System.out.println("Glad to report our vaults contain " + manager.getVault() + " gold coins so far.");
            System.out.println();
            report.println(manager.reportLine(day));
            day++;
        }

        System.out.println("Simulation was completed!");
        report.close();
    }

    public static Manager readConfig(String fileName) throws IOException {
        Scanner in = new Scanner(new File(fileName));
        int teamSize = in.nextInt();
        int numDwarves = in.nextInt();
        in.nextLine(); // skip the rest of the line

        Dwarf[] dwarves = new Dwarf[numDwarves];
        for (int i = 0; i < numDwarves; i++) {
            dwarves[i] = new Dwarf(in.nextLine());
        }

        int numPots = in.nextInt();
        Pot[] pots = new Pot[numPots];
        for (int i = 0; i < numPots; i++) {
            int coins = in.nextInt();
            int days = in.nextInt();
            pots[i] = new Pot(coins, days);
        }

        in.close();
        return new Manager(teamSize, dwarves, pots);
    }
}
