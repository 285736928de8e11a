import java.io.IOException;

public class Main {
    public static void main(String[] args) throws IOException {
        Settings settings = new Settings(args[0]);
        Report report = new Report(args[1], settings.getTeamSize());
        Kingdom kingdom = new Kingdom(settings);

        int day = 0;
        boolean finished = false;
        while (!finished) {
            System.out.println("Simulating day " + day);
            System.out.println("One more day of work!");
            kingdom.welcomeBack(day);
            kingdom.sendOut(day);
            System.out.println("Glad to report our vaults contain " + kingdom.getVault() + " gold coins so far.");
            System.out.println();
            report.writeDay(day, kingdom);
            kingdom.sleep();
            finished = kingdom.allGoldCollected();
            day++;
        }
        System.out.println("Simulation was completed!");
        report.close();
    }
}
