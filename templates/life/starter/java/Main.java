import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;

/** The Game of Life. A world is an array of rows: world[row][column] is 1 for a live cell, and 0 for a dead one. */
public class Main {
    public static void main(String[] args) throws IOException {
        if (args.length != 5) {
            System.out.println("Give five arguments, such as: world.csv 2 closed B3/S23 saved.csv");
            return;
        }
        int[][] world = load(args[0]);
        int steps = Integer.parseInt(args[1]);
        String border = args[2];
        String rule = args[3];

        // TODO: This takes one step. Take as many as `steps` says.
        world = nextWorld(world, border, rule);
        save(world, args[4]);
    }

    /** Returns the world one step later. */
    static int[][] nextWorld(int[][] world, String border, String rule) {
        return world; // TODO: Make a new world, and fill it in by the rule.
    }

    /** Counts the live cells around one cell. */
    static int liveNeighbours(int[][] world, int row, int column, String border) {
        return 0; // TODO
    }

    /** Reads a world from a file. */
    static int[][] load(String fileName) throws IOException {
        List<String> lines = Files.readAllLines(Paths.get(fileName));
        int[][] world = new int[lines.size()][];
        for (int row = 0; row < world.length; row++) {
            String[] cells = lines.get(row).split(";");
            world[row] = new int[cells.length];
            for (int column = 0; column < cells.length; column++) {
                world[row][column] = Integer.parseInt(cells[column]);
            }
        }
        return world;
    }

    /** Writes a world to a file. */
    static void save(int[][] world, String fileName) throws IOException {
        try (PrintWriter file = new PrintWriter(fileName)) {
            for (int[] row : world) {
                for (int column = 0; column < row.length; column++) {
                    file.print(column == 0 ? "" : ";");
                    file.print(row[column]);
                }
                file.println();
            }
        }
    }
}
