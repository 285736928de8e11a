import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Scanner;

// Everything that the config file says.
public class Settings {
    private int teamSize;
    private ArrayList<String> names = new ArrayList<String>();
    private ArrayList<Integer> potCoins = new ArrayList<Integer>();
    private ArrayList<Integer> potDays = new ArrayList<Integer>();

    public Settings(String fileName) throws IOException {
        Scanner in = new Scanner(new File(fileName), "UTF-8");
        String first = readLine(in);
        // there can be a title on top
        if (!Character.isDigit(first.charAt(0))) {
            first = readLine(in);
        }
        teamSize = Integer.parseInt(first);

        int numDwarves = Integer.parseInt(readLine(in));
        for (int i = 0; i < numDwarves; i++) {
            String name = readLine(in);
            names.add(name);
        }

        int numPots = Integer.parseInt(readLine(in));
        for (int i = 0; i < numPots; i++) {
            String line = readLine(in);
            String[] parts = line.split("\\s+");
            int coins = Integer.parseInt(parts[0]);
            int days = Integer.parseInt(parts[1]);
            potCoins.add(coins);
            potDays.add(days);
        }
        in.close();
    }

    // The next line that is not blank or a comment.
    private String readLine(Scanner in) {
        String text = "";
        while (text.isEmpty() || text.startsWith("#")) {
            text = in.nextLine().trim();
        }
        return text;
    }

    public int getTeamSize() {
        return teamSize;
    }

    public ArrayList<String> getNames() {
        return names;
    }

    public ArrayList<Integer> getPotCoins() {
        return potCoins;
    }

    public ArrayList<Integer> getPotDays() {
        return potDays;
    }
}
