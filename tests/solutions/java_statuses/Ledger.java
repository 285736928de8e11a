import java.io.FileWriter;
import java.io.IOException;
import java.io.PrintWriter;

public class Ledger {
    private PrintWriter out;
    private int teamSize;
    private boolean[] cameBack;
    private String[] cells;

    public Ledger(String fileName, int numPots, int teamSize) throws IOException {
        out = new PrintWriter(new FileWriter(fileName));
        this.teamSize = teamSize;
        cameBack = new boolean[numPots];
        cells = new String[numPots * teamSize];
    }

    public void startDay() {
        for (int i = 0; i < cameBack.length; i++) {
            cameBack[i] = false;
        }
        for (int i = 0; i < cells.length; i++) {
            cells[i] = "";
        }
    }

    public void noteReturn(int pot) {
        cameBack[pot] = true;
    }

    public void noteLeaving(int pot, int place, String name) {
        cells[pot * teamSize + place] = name;
    }

    public void writeDay(int day, int vault) {
        String row = day + ",";
        for (boolean back : cameBack) {
            row += back + ",";
        }
        for (String cell : cells) {
            row += cell + ",";
        }
        out.println(row + vault);
    }

    public void close() {
        out.close();
    }
}
