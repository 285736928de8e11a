import java.util.ArrayList;

public class Barracks {
    private ArrayList<Dwarf> dwarves = new ArrayList<>();

    public void add(Dwarf dwarf) {
        dwarves.add(dwarf);
    }

    public void newMorning() {
        for (int i = 0; i < dwarves.size(); i++) {
            dwarves.get(i).wakeUp();
        }
    }

    public int countReady() {
        int count = 0;
        for (Dwarf d : dwarves) {
            if (d.isReady()) {
                count++;
            }
        }
        return count;
    }

    public ArrayList<Dwarf> pick(int howMany) {
        ArrayList<Dwarf> picked = new ArrayList<>();
        int next = 0;
        while (next < dwarves.size() && picked.size() < howMany) {
            Dwarf candidate = dwarves.get(next);
            if (candidate.isReady()) {
                candidate.leave();
                picked.add(candidate);
            }
            next++;
        }
        return picked;
    }
}
