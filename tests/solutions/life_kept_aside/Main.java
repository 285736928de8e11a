import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) throws IOException {
        if (args.length != 4) {
            System.out.println("Usage: java Main WORLD.csv OUT.csv STEPS BORDER");
            return;
        }
        int[][] world = readWorld(args[0]);
        int steps = Integer.parseInt(args[2]);
        boolean looping = args[3].equals("looping");
        for (int i = 0; i < steps; i++) {
            world = nextGeneration(world, looping);
        }
        writeWorld(world, args[1]);
    }

    public static int[][] readWorld(String fileName) throws IOException {
        ArrayList<String> lines = new ArrayList<String>();
        Scanner scanner = new Scanner(new File(fileName));
        while (scanner.hasNextLine()) {
            String line = scanner.nextLine().trim();
            if (!line.isEmpty()) {
                lines.add(line);
            }
        }
        scanner.close();

        int[][] world = new int[lines.size()][];
        for (int row = 0; row < lines.size(); row++) {
            String[] parts = lines.get(row).split(";");
            world[row] = new int[parts.length];
            for (int col = 0; col < parts.length; col++) {
                world[row][col] = Integer.parseInt(parts[col].trim());
            }
        }
        return world;
    }

    public static int countNeighbours(int[][] world, int row, int col, boolean looping) {
        int height = world.length;
        int width = world[0].length;
        int count = 0;
        for (int i = row - 1; i <= row + 1; i++) {
            for (int j = col - 1; j <= col + 1; j++) {
                // A cell is not its own neighbour
                if (i != row || j != col) {
                    if (looping) {
                        count += world[(i + height) % height][(j + width) % width];
                    } else if (i >= 0 && i < height && j >= 0 && j < width) {
                        count += world[i][j];
                    }
                }
            }
        }
        return count;
    }

    public static int[][] nextGeneration(int[][] world, boolean looping) {
        // All cells start dead
        int[][] next = new int[world.length][world[0].length];
        for (int row = 0; row < world.length; row++) {
            for (int col = 0; col < world[row].length; col++) {
                int neighbours = countNeighbours(world, row, col, looping);
                if (world[row][col] == 1) {
                    if (neighbours == 2 || neighbours == 3) {
                        next[row][col] = 1;
                    }
                } else if (neighbours == 3) {
                    next[row][col] = 1;
                }
            }
        }
        return next;
    }

    public static void writeWorld(int[][] world, String fileName) throws IOException {
        PrintWriter writer = new PrintWriter(fileName);
        for (int row = 0; row < world.length; row++) {
            for (int col = 0; col < world[row].length; col++) {
                if (col > 0) {
                    writer.print(";");
                }
                writer.print(world[row][col]);
            }
            writer.println();
        }
        writer.close();
    }
}
