/** A pot of gold, far from home. */
public class Pot {
    private final int number;
    private final int days; // of a trip there and back
    private int coins;
    private Trip trip = null; // null while nobody is out for this pot

    public Pot(int number, int coins, int days) {
        this.number = number;
        this.coins = coins;
        this.days = days;
    }

    public int getNumber() {
        return number;
    }

    public Trip getTrip() {
        return trip;
    }

    public boolean isEmpty() {
        return coins == 0;
    }

    /** Does this pot have coins, and nobody who is fetching them? */
    public boolean isWaiting() {
        return coins > 0 && trip == null;
    }

    public void startTrip(Dwarf dwarf, int today) {
        dwarf.leave();
        trip = new Trip(dwarf, today + days);
    }

    /** Brings the dwarf home, and returns the number of coins that the dwarf took from this pot. */
    public int endTrip() {
        trip.getDwarf().comeHome();
        trip = null;
        int load = 1;
        coins -= load;
        return load;
    }
}
