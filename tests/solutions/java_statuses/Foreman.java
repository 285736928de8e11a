import java.util.ArrayList;

public class Foreman {
    private Barracks barracks;
    private Pot[] pots;
    private Trip[] trips; // null when nobody is going to that pot
    private int teamSize;
    private Ledger ledger;
    private int vault = 0;

    public Foreman(Barracks barracks, Pot[] pots, int teamSize, Ledger ledger) {
        this.barracks = barracks;
        this.pots = pots;
        this.teamSize = teamSize;
        this.ledger = ledger;
        trips = new Trip[pots.length];
    }

    public int getVault() {
        return vault;
    }

    public boolean isFinished() {
        boolean finished = true;
        for (Pot pot : pots) {
            if (pot.hasGold()) {
                finished = false;
            }
        }
        return finished;
    }

    public void welcomeTeams() {
        System.out.println("Checking if any dwarf is back...");
        for (int i = 0; i < trips.length; i++) {
            Trip trip = trips[i];
            if (trip != null) {
                trip.walk();
                if (trip.isOver()) {
                    int gold = pots[i].take(trip.size());
                    vault += gold;
                    System.out.println("Team returned from its mission to gold pot: " + i);
                    System.out.println("Team: " + trip.names() + " collected " + gold + " gold coin(s) today.");
                    ledger.noteReturn(i);
                    trip.breakUp();
                    trips[i] = null;
                }
            }
        }
    }

    public void sendTeams() {
        System.out.println("Doing job assignments for the day...");
        for (int p = 0; p < pots.length; p++) {
            if (pots[p].hasGold() && trips[p] == null) {
                if (barracks.countReady() >= teamSize) {
                    ArrayList<Dwarf> team = barracks.pick(teamSize);
                    for (int k = 0; k < team.size(); k++) {
                        System.out.println("Assigning " + team.get(k).getName());
                        ledger.noteLeaving(p, k, team.get(k).getName());
                    }
                    trips[p] = new Trip(team, pots[p].getDays());
                    System.out.println("Assigned a team to pot: " + p);
                } else {
                    System.out.println("No dwarfs available! No team was assigned to pot: " + p);
                }
            }
        }
    }
}
