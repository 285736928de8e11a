import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Scanner;

public class Storage {
    public static Colony load(String path) throws IOException {
        ArrayList<String[]> lines = new ArrayList<>();
        Scanner scanner = new Scanner(new File(path));
        while (scanner.hasNextLine()) {
            String line = scanner.nextLine().trim();
            if (!line.isEmpty()) {
                lines.add(line.split(";"));
            }
        }
        scanner.close();
        Colony colony = new Colony(lines.get(0).length, lines.size());
        for (int row = 0; row < colony.rows; row++) {
            String[] parts = lines.get(row);
            for (int column = 0; column < colony.columns; column++) {
                if (parts[column].equals("1")) {
                    colony.setAlive(column, row);
                }
            }
        }
        return colony;
    }

    public static void save(Colony colony, String path) throws IOException {
        PrintWriter writer = new PrintWriter(path);
        for (int row = 0; row < colony.rows; row++) {
            for (int column = 0; column < colony.columns; column++) {
                if (column > 0) {
                    writer.print(";");
                }
                if (colony.isAlive(column, row)) {
                    writer.print("1");
                } else {
                    writer.print("0");
                }
            }
            writer.println();
        }
        writer.close();
    }
}
