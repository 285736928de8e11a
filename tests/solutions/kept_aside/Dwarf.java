public class Dwarf {
    private String name;
    private boolean away;
    private int dayBack;

    public Dwarf(String name) {
        this.name = name;
        away = false;
        dayBack = -2; // long enough ago to be rested on day 0
    }

    public String getName() {
        return name;
    }

    // A dwarf needs one whole day off after coming home
    public boolean canWork(int today) {
        if (away) {
            return false;
        }
        return today - dayBack > 1;
    }

    public void leave() {
        away = true;
    }

    public void comeHome(int today) {
        away = false;
        dayBack = today;
    }
}
