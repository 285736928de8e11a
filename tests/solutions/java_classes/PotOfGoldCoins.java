public class PotOfGoldCoins {
    private int coins;
    private int distance;

    public PotOfGoldCoins(int coins, int distance) {
        this.coins = coins;
        this.distance = distance;
    }

    public int getDistance() {
        return distance;
    }

    public boolean hasCoins() {
        return coins > 0;
    }

    public int takeCoins(int wanted) {
        int taken = wanted;
        if (coins < wanted) {
            taken = coins;
        }
        coins -= taken;
        return taken;
    }
}
