/** Something that fish need. It is kept in two warehouses. */
public class Supply {
    final String name;
    final double main; // what the main warehouse holds
    final double auxiliary; // what the auxiliary warehouse holds
    final double lossPercent;
    final double storage; // the cost of storing one unit

    Supply(String name, double main, double auxiliary, double lossPercent, double storage) {
        this.name = name;
        this.main = main;
        this.auxiliary = auxiliary;
        this.lossPercent = lossPercent;
        this.storage = storage;
    }
}
