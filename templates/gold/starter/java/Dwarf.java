/** A dwarf, who is either at home or away on a trip. */
public class Dwarf {
    private final String name;
    private boolean away = false;

    public Dwarf(String name) {
        this.name = name;
    }

    public String getName() {
        return name;
    }

    /** Can this dwarf leave today? */
    public boolean isReady() {
        return !away;
    }

    public void leave() {
        away = true;
    }

    public void comeHome() {
        away = false;
    }
}
