/** A kind of fish. */
public class Species {
    final String name;
    final double[] needs; // how much of each supply one fish needs
    final double days; // the days of work for one fish
    final double[] demand; // by quarter
    final double[] price; // by quarter

    Species(String name, double[] needs, double days, double[] demand, double[] price) {
        this.name = name;
        this.needs = needs;
        this.days = days;
        this.demand = demand;
        this.price = price;
    }
}
