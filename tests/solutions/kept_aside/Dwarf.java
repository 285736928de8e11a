public class Dwarf {
    private String name;
    private String status;
    private int nightsToSleep;

    public Dwarf(String name) {
        this.name = name;
        status = "ready";
        nightsToSleep = 0;
    }

    public String getName() {
        return name;
    }

    public boolean isReady() {
        return status.equals("ready");
    }

    public void leave() {
        status = "away";
    }

    // He sleeps tonight, has tomorrow off, and sleeps again.
    public void comeHome() {
        status = "resting";
        nightsToSleep = 2;
    }

    public void sleep() {
        if (status.equals("resting")) {
            nightsToSleep--;
            if (nightsToSleep == 0) {
                status = "ready";
            }
        }
    }
}
