/** A seller of supplies. */
public class Supplier {
    final String name;
    final double[][] prices; // for each supply, its price by quarter

    Supplier(String name, double[]... prices) {
        this.name = name;
        this.prices = prices;
    }
}
