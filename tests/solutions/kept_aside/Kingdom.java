import java.util.ArrayList;

public class Kingdom {
    private int teamSize;
    private int vault = 0;
    private ArrayList<Dwarf> dwarves = new ArrayList<Dwarf>();
    private ArrayList<Integer> coinsLeft;
    private ArrayList<Integer> tripDays;
    private ArrayList<Mission> missions = new ArrayList<Mission>();
    private ArrayList<Integer> backToday = new ArrayList<Integer>();

    public Kingdom(Settings settings) {
        teamSize = settings.getTeamSize();
        coinsLeft = settings.getPotCoins();
        tripDays = settings.getPotDays();
        for (String name : settings.getNames()) {
            dwarves.add(new Dwarf(name));
        }
    }

    public void welcomeBack(int day) {
        System.out.println("Checking if any dwarf is back...");
        backToday.clear();
        for (int pot = 0; pot < coinsLeft.size(); pot++) {
            Mission mission = findMission(pot);
            if (mission != null && mission.endsOn(day)) {
                int load = takeCoins(pot);
                vault += load;
                System.out.println("Team returned from its mission to gold pot: " + pot);
                System.out.println(mission + " collected " + load + " gold coin(s) today.");
                mission.breakUp();
                missions.remove(mission);
                backToday.add(pot);
            }
        }
    }

    private int takeCoins(int pot) {
        int inPot = coinsLeft.get(pot);
        int taken = teamSize;
        if (inPot < teamSize) {
            taken = inPot;
        }
        coinsLeft.set(pot, inPot - taken);
        return taken;
    }

    public void sendOut(int day) {
        System.out.println("Doing job assignments for the day...");
        for (int p = 0; p < coinsLeft.size(); p++) {
            if (coinsLeft.get(p) > 0 && findMission(p) == null) {
                ArrayList<Dwarf> ready = readyDwarves();
                if (ready.size() >= teamSize) {
                    Mission trip = new Mission(p, day, tripDays.get(p));
                    for (int i = 0; i < teamSize; i++) {
                        Dwarf chosen = ready.get(i);
                        System.out.println("Assigning " + chosen.getName());
                        trip.addMember(chosen);
                    }
                    missions.add(trip);
                    System.out.println("Assigned a team to pot: " + p);
                } else {
                    System.out.println("No dwarfs available! No team was assigned to pot: " + p);
                }
            }
        }
    }

    private ArrayList<Dwarf> readyDwarves() {
        ArrayList<Dwarf> found = new ArrayList<Dwarf>();
        for (int i = 0; i < dwarves.size(); i++) {
            if (dwarves.get(i).isReady()) {
                found.add(dwarves.get(i));
            }
        }
        return found;
    }

    // The mission that is on its way to this pot, or null.
    public Mission findMission(int pot) {
        for (Mission m : missions) {
            if (m.getPot() == pot) {
                return m;
            }
        }
        return null;
    }

    public void sleep() {
        for (Dwarf dwarf : dwarves) {
            dwarf.sleep();
        }
    }

    public boolean allGoldCollected() {
        boolean allEmpty = true;
        for (int coins : coinsLeft) {
            if (coins > 0) {
                allEmpty = false;
            }
        }
        return allEmpty;
    }

    public boolean cameBackToday(int pot) {
        return backToday.contains(pot);
    }

    public int countPots() {
        return coinsLeft.size();
    }

    public int getVault() {
        return vault;
    }
}
