import java.util.ArrayList;

public class Trip {
    private ArrayList<Dwarf> members;
    private int daysLeft;

    public Trip(ArrayList<Dwarf> team, int length) {
        members = team;
        daysLeft = length;
    }

    public void walk() {
        daysLeft--;
    }

    public boolean isOver() {
        return daysLeft == 0;
    }

    public int size() {
        return members.size();
    }

    public String names() {
        String text = "";
        for (Dwarf d : members) {
            text += d.getName() + ", ";
        }
        return text;
    }

    public void breakUp() {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).comeHome();
        }
    }
}
