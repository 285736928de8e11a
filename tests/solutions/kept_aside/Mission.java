import java.util.ArrayList;

// One trip of one team to one pot.
public class Mission {
    private int pot;
    private int startDay;
    private int returnDay;
    private ArrayList<Dwarf> members;

    public Mission(int pot, int today, int length) {
        this.pot = pot;
        startDay = today;
        returnDay = today + length;
        members = new ArrayList<Dwarf>();
    }

    public void addMember(Dwarf dwarf) {
        members.add(dwarf);
        dwarf.leave();
    }

    public void breakUp() {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).comeHome();
        }
    }

    public int getPot() {
        return pot;
    }

    public boolean startsOn(int day) {
        return day == startDay;
    }

    public boolean endsOn(int day) {
        return day == returnDay;
    }

    public ArrayList<Dwarf> getMembers() {
        return members;
    }

    public String toString() {
        String text = "Team: ";
        for (Dwarf member : members) {
            text += member.getName() + ", ";
        }
        return text;
    }
}
