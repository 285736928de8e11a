import java.io.*;
import java.util.Scanner;

public class Project3 {
    public static void main(String[] args) throws IOException {
        Scanner input = new Scanner(new File(args[0]));
        int teamSize = input.nextInt();
        int dwarfCount = input.nextInt();
        input.nextLine(); // the rest of the line
        Dwarf[] dwarves = new Dwarf[dwarfCount];
        for (int i = 0; i < dwarfCount; i++) {
            String name = input.nextLine();
            dwarves[i] = new Dwarf(name);
        }
        int potCount = input.nextInt();
        PotOfGoldCoins[] pots = new PotOfGoldCoins[potCount];
        for (int j = 0; j < potCount; j++) {
            int coins = input.nextInt();
            int distance = input.nextInt();
            pots[j] = new PotOfGoldCoins(coins, distance);
        }
        input.close();

        DwarfManager manager = new DwarfManager(dwarves, pots, teamSize);
        PrintWriter output = new PrintWriter(args[1]);
        int day = 0;
        while (!manager.isDone()) {
            System.out.println("Simulating day " + day);
            manager.dayOfWork();
            output.println(manager.getRow(day));
            System.out.println();
            day++;
        }
        output.close();
        System.out.println("Simulation was completed!");
    }
}
