import java.io.IOException;
import java.io.PrintWriter;

// Writes the CSV file, one row a day.
public class Report {
    private PrintWriter out;
    private int teamSize;

    public Report(String fileName, int teamSize) throws IOException {
        out = new PrintWriter(fileName, "UTF-8");
        this.teamSize = teamSize;
    }

    public void writeDay(int day, Kingdom kingdom) throws IOException {
        String row = day + ",";
        for (int i = 0; i < kingdom.countPots(); i++) {
            row += kingdom.cameBackToday(i) + ",";
        }
        for (int i = 0; i < kingdom.countPots(); i++) {
            Mission mission = kingdom.findMission(i);
            if (mission != null && mission.startsOn(day)) {
                for (Dwarf dwarf : mission.getMembers()) {
                    row += dwarf.getName() + ",";
                }
            } else {
                for (int j = 0; j < teamSize; j++) {
                    row += ",";
                }
            }
        }
        row += kingdom.getVault();
        out.println(row);
    }

    public void close() {
        out.close();
    }
}
