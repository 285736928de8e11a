/** One walk to a pot and back: who went, and when it ends. */
public class Trip {
    private final Dwarf dwarf;
    private final int returnDay;

    public Trip(Dwarf dwarf, int returnDay) {
        this.dwarf = dwarf;
        this.returnDay = returnDay;
    }

    public Dwarf getDwarf() {
        return dwarf;
    }

    public boolean endsOn(int day) {
        return day == returnDay;
    }
}
