import java.util.ArrayList;

public class Team {
    private ArrayList<Dwarf> members;
    private int daysLeft;

    public Team(int tripDays) {
        members = new ArrayList<Dwarf>();
        daysLeft = tripDays;
    }

    public void add(Dwarf dwarf) {
        members.add(dwarf);
        dwarf.leave();
    }

    public int size() {
        return members.size();
    }

    public Dwarf get(int index) {
        return members.get(index);
    }

    public void walk() {
        daysLeft--;
    }

    public boolean isBack() {
        return daysLeft == 0;
    }

    public void breakUp(int today) {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).comeHome(today);
        }
    }

    public String toString() {
        String text = "Team: ";
        for (Dwarf member : members) {
            text += member.getName() + ", ";
        }
        return text;
    }
}
