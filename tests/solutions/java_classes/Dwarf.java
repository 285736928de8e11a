public class Dwarf {
    private String name;
    private int idleDays;
    private boolean working;

    public Dwarf(String name) {
        this.name = name;
        idleDays = 2; // rested from the start
        working = false;
    }

    public String getName() {
        return name;
    }

    public boolean canWork() {
        return !working && idleDays > 1;
    }

    public void startWork() {
        working = true;
    }

    public void comeHome() {
        working = false;
        idleDays = 0;
    }

    public void passDay() {
        if (!working) {
            idleDays++;
        }
    }
}
