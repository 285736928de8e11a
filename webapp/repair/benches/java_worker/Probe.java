package java_worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** One call of the program, with the outputs that are expected of it. */
final class Probe {
    private static final Set<Path> OWN_FILES = new HashSet<>();

    final Path outputFile;
    final String printed, written;
    final int maxOutput;
    long maxSteps = 1_000_000, maxAllocatedBytes = 1_000_000_000; // for the unedited program, which then sets the limits for edits
    final byte[] stdin;
    final List<String> arguments = new ArrayList<>();
    private final Map<Path, byte[]> files = new HashMap<>();

    Probe(Iterator<byte[]> fields) throws IOException {
        if (OWN_FILES.isEmpty()) OWN_FILES.addAll(listFolder());
        String name = Worker.text(fields);
        outputFile = name == null || name.isEmpty() ? null : Paths.get(name);
        printed = squeezed(fields.next());
        written = squeezed(fields.next());
        maxOutput = Worker.number(fields);
        stdin = Optional.ofNullable(fields.next()).orElse(new byte[0]);
        for (int left = Worker.number(fields); left > 0; left--) arguments.add(Worker.text(fields));
        while (fields.hasNext()) files.put(Paths.get(Worker.text(fields)).toAbsolutePath(), fields.next());
    }

    /** A text without white space, in lower case. */
    static String squeezed(byte[] text) {
        return text == null ? null : new String(text, UTF_8).replaceAll("(?U)\\s+", "").toLowerCase(Locale.ROOT);
    }

    /** The size from which the output file can no longer be right. It leaves room for white space and long characters. */
    long hopelessFileSize() {
        return written == null ? maxOutput : Math.min(maxOutput, 4L * written.length() + 4_000);
    }

    /** Remove the files that earlier runs made, and write the input files. */
    void resetFolder() throws IOException {
        for (Path path : listFolder()) if (!OWN_FILES.contains(path)) Files.delete(path);
        if (outputFile != null) Files.deleteIfExists(outputFile);
        for (Path path : files.keySet()) {
            Files.createDirectories(path.getParent());
            Files.write(path, files.get(path));
        }
    }

    private static List<Path> listFolder() throws IOException {
        try (Stream<Path> paths = Files.walk(Paths.get("."))) {
            return paths.sorted(Comparator.reverseOrder()).collect(Collectors.toList());
        }
    }
}
