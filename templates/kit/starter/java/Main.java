/** The handout says what this program is given, and what it must write. */
public class Main {
    public static void main(String[] args) {
        // TODO: work the answer out. The arguments are in args.
        System.out.println("Not written yet. The arguments are: " + String.join(" ", args));
    }
}
