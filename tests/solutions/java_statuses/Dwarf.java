public class Dwarf {
    private String name;
    private String status; // "ready", "away", "home" (got back today) or "resting"

    public Dwarf(String name) {
        this.name = name;
        this.status = "ready";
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

    public void comeHome() {
        status = "home";
    }

    public void wakeUp() {
        if (status.equals("home")) {
            status = "resting";
        } else if (status.equals("resting")) {
            status = "ready";
        }
    }
}
