public class Pot {
    private int coins;
    private int distance;

    public Pot(int coins, int distance) {
        this.coins = coins;
        this.distance = distance;
    }

    public int getCoins() {
        return coins;
    }

    public int getDistance() {
        return distance;
    }

    public boolean hasGold() {
        return coins > 0;
    }

    // Returns how many coins really came out of the pot
    public int take(int wanted) {
        int taken = wanted;
        if (coins < wanted) {
            taken = coins;
        }
        coins = coins - taken;
        return taken;
    }
}
