public class DwarfManager {
    private Dwarf[] dwarves;
    private PotOfGoldCoins[] pots;
    private Team[] teams;
    private boolean[] returned;
    private boolean[] assigned;
    private int teamSize;
    private int vault;

    public DwarfManager(Dwarf[] dwarves, PotOfGoldCoins[] pots, int teamSize) {
        this.dwarves = dwarves;
        this.pots = pots;
        this.teamSize = teamSize;
        teams = new Team[pots.length];
        returned = new boolean[pots.length];
        assigned = new boolean[pots.length];
    }

    public void dayOfWork() {
        System.out.println("One more day of work!");
        checkReturns();
        assignJobs();
        for (int d = 0; d < dwarves.length; d++) {
            dwarves[d].passDay();
        }
        System.out.println("Glad to report our vaults contain " + vault + " gold coins so far.");
    }

    private void checkReturns() {
        System.out.println("Checking if any dwarf is back...");
        for (int i = 0; i < pots.length; i++) {
            returned[i] = false;
            if (teams[i] != null) {
                teams[i].travel();
                if (teams[i].getDaysAway() == pots[i].getDistance()) {
                    int collected = pots[i].takeCoins(teamSize);
                    vault += collected;
                    String names = teams[i].getNames(", ");
                    System.out.println("Team returned from its mission to gold pot: " + i);
                    System.out.println("Team: " + names + " collected " + collected + " gold coin(s) today.");
                    teams[i].disassembleTeam();
                    teams[i] = null;
                    returned[i] = true;
                }
            }
        }
    }

    private void assignJobs() {
        System.out.println("Doing job assignments for the day...");
        for (int p = 0; p < pots.length; p++) {
            assigned[p] = false;
            if (teams[p] == null && pots[p].hasCoins()) {
                Team team = new Team(teamSize);
                if (team.assembleTeam(dwarves)) {
                    teams[p] = team;
                    assigned[p] = true;
                    System.out.println("Assigned a team to pot: " + p);
                } else {
                    System.out.println("No dwarfs available! No team was assigned to pot: " + p);
                }
            }
        }
    }

    public boolean isDone() {
        for (int k = 0; k < pots.length; k++) {
            if (pots[k].hasCoins()) {
                return false;
            }
        }
        return true;
    }

    public String getRow(int day) {
        String row = day + ",";
        for (int r = 0; r < pots.length; r++) {
            row += returned[r] + ",";
        }
        for (int c = 0; c < pots.length; c++) {
            if (assigned[c]) {
                row += teams[c].getNames(",");
            } else {
                for (int seat = 0; seat < teamSize; seat++) {
                    row += ",";
                }
            }
        }
        return row + vault;
    }
}
