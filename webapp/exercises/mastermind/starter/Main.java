import java.util.Scanner;

/** Mastermind. Run it with the secret code as its argument, and type one guess on each line. */
public class Main {
    static final int TURNS = 10;

    public static void main(String[] args) {
        if (args.length != 1) {
            System.out.println("Give the secret code as the argument.");
            return;
        }
        String code = args[0];
        Scanner input = new Scanner(System.in); // Make only this one Scanner.

        // TODO: This is one turn. Play up to TURNS turns, and print how the game ends.
        String guess = input.nextLine().trim();
        System.out.println(blackPegs(code, guess) + " black, " + whitePegs(code, guess) + " white");
    }

    /** Counts the right colours in the right places. */
    static int blackPegs(String code, String guess) {
        return 0; // TODO
    }

    /** Counts the right colours in other places. */
    static int whitePegs(String code, String guess) {
        return 0; // TODO
    }
}
