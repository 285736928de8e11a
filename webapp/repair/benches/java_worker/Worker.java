package java_worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.util.*;

/** Answers the requests that workers.py describes. Its arguments are the main class and the paths of the sources. */
final class Worker {
    private static final DataInputStream REQUESTS = new DataInputStream(System.in);
    private static final DataOutputStream REPLIES = new DataOutputStream(System.out);
    private static final Map<String, byte[]> texts = new HashMap<>();
    private static final List<Source> sources = new ArrayList<>();
    private static final Map<String, Version> versions = new LinkedHashMap<String, Version>(16, 0.75f, true) {
        @Override protected boolean removeEldestEntry(Map.Entry<String, Version> eldest) { return size() > 1000; }
    };
    private static List<String> paths;
    private static Build unedited;

    public static void main(String[] arguments) throws Exception {
        paths = Arrays.asList(arguments).subList(1, arguments.length);
        System.setErr(new PrintStream(new OutputStream() { @Override public void write(int ignored) {} }));
        Probe probe = null;
        boolean isMeasured = false;
        while (true) {
            Iterator<byte[]> fields = receive();
            switch (text(fields)) {
                case "sources":
                    while (fields.hasNext()) texts.put(text(fields), fields.next());
                    versions.clear();
                    sources.clear();
                    for (String path : paths) sources.add(new Source(sources.size(), path, new String(texts.get(path), UTF_8)));
                    unedited = new Build(sources);
                    reply("ok");
                    break;
                case "probe":
                    probe = new Probe(fields);
                    isMeasured = false;
                    reply("ok");
                    break;
                case "trace":
                    Run traced = new Run(unedited, arguments[0], probe, true);
                    List<Object> lines = new ArrayList<>();
                    for (long place : traced.places) Collections.addAll(lines, paths.get((int) (place >> 32)), (int) place);
                    reply(lines.toArray());
                    break;
                default:
                    if (!isMeasured) {
                        Run own = new Run(unedited, arguments[0], probe, false);
                        int times = own.ending.equals("endless") ? 0 : 10;
                        probe.maxSteps = 200_000 + times * own.steps;
                        probe.maxAllocatedBytes = 100_000_000 + times * own.allocatedBytes;
                        isMeasured = true;
                    }
                    List<Version> asked = new ArrayList<>(), fresh = new ArrayList<>();
                    while (fields.hasNext()) asked.add(readEdit(fields, fresh));
                    Version.compile(sources, fresh);
                    for (Version version : asked) {
                        Run.chosen = version == null ? 0 : version.number;
                        Run run = new Run(version == null ? unedited : version.build, arguments[0], probe, false);
                        Object[] trial = {run.ending, run.printed.toByteArray(), run.written, "spent"};
                        reply(Arrays.copyOf(trial, run.isSpent ? 4 : 3));
                    }
            }
        }
    }

    /** Read one edit. Its version is added to `fresh`, unless it is kept from before. Null if it changes no source. */
    private static Version readEdit(Iterator<byte[]> fields, List<Version> fresh) {
        String path = text(fields), edited = "";
        byte[] old = texts.get(path);
        int done = 0, place = paths.indexOf(path);
        for (int left = number(fields); left > 0; left--) {
            edited += new String(old, done, number(fields) - done, UTF_8);
            done = number(fields);
            edited += text(fields);
        }
        edited += new String(old, done, old.length - done, UTF_8);
        if (place < 0 || edited.equals(sources.get(place).original)) return null;
        String key = path + "\n" + edited;
        if (!versions.containsKey(key)) {
            versions.put(key, new Version(sources.get(place), edited));
            fresh.add(versions.get(key));
        }
        return versions.get(key);
    }

    static String text(Iterator<byte[]> fields) {
        byte[] field = fields.next();
        return field == null ? null : new String(field, UTF_8);
    }

    static int number(Iterator<byte[]> fields) { return Integer.parseInt(text(fields)); }

    private static Iterator<byte[]> receive() throws IOException {
        byte[][] fields = new byte[REQUESTS.readInt()][];
        for (int i = 0; i < fields.length; i++) {
            int size = REQUESTS.readInt();
            if (size >= 0) REQUESTS.readFully(fields[i] = new byte[size]);
        }
        return Arrays.asList(fields).iterator();
    }

    private static void reply(Object... fields) throws IOException {
        REPLIES.writeInt(fields.length);
        for (Object field : fields) {
            byte[] data = field == null || field instanceof byte[] ? (byte[]) field : field.toString().getBytes(UTF_8);
            REPLIES.writeInt(data == null ? -1 : data.length);
            if (data != null) REPLIES.write(data);
        }
        REPLIES.flush();
    }
}
