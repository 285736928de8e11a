import java.io.IOException;

public class Main {
    public static void main(String[] args) throws IOException {
        if (args.length < 4) {
            System.out.println("Please give: input file, output file, steps, border");
            return;
        }
        int remaining = Integer.parseInt(args[2]);
        boolean wraps = args[3].equals("looping");
        Colony colony = Storage.load(args[0]);
        while (remaining > 0) {
            colony.evolve(wraps);
            remaining--;
        }
        Storage.save(colony, args[1]);
        System.out.println("Saved to " + args[1]);
    }
}
