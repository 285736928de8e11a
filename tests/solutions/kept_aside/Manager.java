public class Manager {
    private Dwarf[] dwarves;
    private Pot[] pots;
    private Team[] teams; // teams[p] is on its way to pots[p], or null
    private int teamSize;
    private int vault;

    // What happened today, for the report
    private boolean[] cameBack;
    private Team[] sentToday;

    public Manager(int teamSize, Dwarf[] dwarves, Pot[] pots) {
        this.teamSize = teamSize;
        this.dwarves = dwarves;
        this.pots = pots;
        teams = new Team[pots.length];
        cameBack = new boolean[pots.length];
        sentToday = new Team[pots.length];
        vault = 0;
    }

    public int getVault() {
        return vault;
    }

    public boolean isDone() {
        for (Pot pot : pots) {
            if (pot.hasGold()) {
                return false;
            }
        }
        return true;
    }

    public void startDay() {
        System.out.println("One more day of work!");
        for (int i = 0; i < pots.length; i++) {
            cameBack[i] = false;
            sentToday[i] = null;
        }
    }

    public void checkReturns(int day) {
        System.out.println("Checking if any dwarf is back...");
        for (int p = 0; p < teams.length; p++) {
            Team team = teams[p];
            if (team != null) {
                team.walk();
                if (team.isBack()) {
                    int collected = pots[p].take(team.size());
                    vault += collected;
                    System.out.println("Team returned from its mission to gold pot: " + p);
                    System.out.println(team + " collected " + collected + " gold coin(s) today.");
                    team.breakUp(day);
                    cameBack[p] = true;
                    teams[p] = null;
                }
            }
        }
    }

    public void assignJobs(int day) {
        System.out.println("Doing job assignments for the day...");
        for (int p = 0; p < pots.length; p++) {
            if (pots[p].hasGold() && teams[p] == null) {
                if (countReady(day) >= teamSize) {
                    teams[p] = makeTeam(pots[p], day);
                    sentToday[p] = teams[p];
                    System.out.println("Assigned a team to pot: " + p);
                } else {
                    System.out.println("No dwarfs available! No team was assigned to pot: " + p);
                }
            }
        }
    }

    private int countReady(int day) {
        int count = 0;
        for (int i = 0; i < dwarves.length; i++) {
            if (dwarves[i].canWork(day)) {
                count++;
            }
        }
        return count;
    }

    private Team makeTeam(Pot pot, int day) {
        Team team = new Team(pot.getDistance());
        for (int d = 0; d < dwarves.length; d++) {
            if (dwarves[d].canWork(day) && team.size() < teamSize) {
                team.add(dwarves[d]);
                System.out.println("Assigning " + dwarves[d].getName());
            }
        }
        return team;
    }

    public String reportLine(int day) {
        String line = day + ",";
        for (int i = 0; i < cameBack.length; i++) {
            line += cameBack[i] + ",";
        }
        for (int i = 0; i < sentToday.length; i++) {
            for (int j = 0; j < teamSize; j++) {
                if (sentToday[i] != null) {
                    line += sentToday[i].get(j).getName();
                }
                line += ",";
            }
        }
        return line + vault;
    }
}
