public class Team {
    private Dwarf[] members;
    private int daysAway;

    public Team(int size) {
        members = new Dwarf[size];
    }

    // Returns false if there are too few dwarves.
    public boolean assembleTeam(Dwarf[] dwarves) {
        int found = 0;
        for (int i = 0; i < dwarves.length; i++) {
            if (found < members.length && dwarves[i].canWork()) {
                members[found] = dwarves[i];
                found++;
            }
        }
        if (found < members.length) {
            return false;
        }
        for (int j = 0; j < members.length; j++) {
            members[j].startWork();
            System.out.println("Assigning " + members[j].getName());
        }
        daysAway = 0;
        return true;
    }

    public void disassembleTeam() {
        for (int k = 0; k < members.length; k++) {
            members[k].comeHome();
            members[k] = null;
        }
    }

    public void travel() {
        daysAway++;
    }

    public int getDaysAway() {
        return daysAway;
    }

    public String getNames(String separator) {
        String names = "";
        for (int n = 0; n < members.length; n++) {
            names += members[n].getName() + separator;
        }
        return names;
    }
}
