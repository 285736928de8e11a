public class Pot {
    private int coins;
    private int days;

    public Pot(int coins, int days) {
        this.coins = coins;
        this.days = days;
    }

    public int getCoins() {
        return coins;
    }

    public int getDays() {
        return days;
    }

    public boolean hasGold() {
        return coins > 0;
    }

    public int take(int wanted) {
        int taken = wanted;
        if (coins < wanted) {
            taken = coins;
        }
        coins = coins - taken;
        return taken;
    }
}
