import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Runs your program on the examples, says which pass, and writes results.zip for the assignment's page.
 * Press Run in your IDE, or type: javac RunTests.java, and then: java RunTests
 * It needs only Java 8 or later. You don't have to read or change this file.
 */
public class RunTests {
    static final String MAIN = ""; // If you have several programs, name the one to test, such as "Main.java".
    static final int SECONDS = 10; // for each example
    static final int MAX_BYTES = 1_000_000; // of each output
    static final int MAX_STOPPED = 2; // After this many runs had to be stopped, the other examples are left out.
    static final int MAX_EXPLAINED = 3;

    static final String LIST = "examples/tests.txt";
    static volatile Process running;

    /** One example from the list. Its right outputs are under "written" and "printed". */
    static class Example {
        String name, outputFile = "";
        byte[] stdin = {};
        List<String> arguments = new ArrayList<>();
        Map<String, byte[]> files = new LinkedHashMap<>();
        Map<String, Right> rights = new LinkedHashMap<>();
    }

    /** A right output: its text, or else the facts to look for. A fact is {"fact", its subject, its pattern}. */
    static class Right {
        String text;
        List<String[]> facts = new ArrayList<>();
    }

    public static void main(String[] args) throws Exception {
        Path scratch = Files.createTempDirectory("run-tests-");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> { stop(); delete(scratch.toFile()); }));
        try {
            System.exit(testAll(scratch) ? 0 : 1);
        } catch (IllegalStateException | IOException problem) {
            String message = problem instanceof IOException ? "I can't use a file: " + problem : problem.getMessage();
            for (String line : message.split("\n")) System.err.println(plain(line));
            System.exit(1);
        }
    }

    /** Runs each example, and writes results.zip. Returns whether none fails. */
    static boolean testAll(Path scratch) throws Exception {
        Path classes = Paths.get(RunTests.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Path here = Paths.get("").toAbsolutePath(), kit = findKit(classes, here), java = kit.resolve("java");
        Path project = classes.startsWith(java) || here.startsWith(java) ? java : kit;
        Map<String, String> settings = new LinkedHashMap<>();
        List<Example> examples = readList(kit.resolve(LIST), settings);
        Map<Path, String> sources = readSources(project);
        Path main = findProgram(project, sources), results = kit.resolve("results.zip");
        System.out.println(plain("Testing " + project.relativize(main)));
        Files.deleteIfExists(results);
        List<String> command = Arrays.asList(tool("java"), "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8",
            "-Dstderr.encoding=UTF-8", "-cp", compile(main, sources, scratch, classes), className(main, sources));
        int passed = 0, failed = 0, stopped = 0;
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(results))) {
            zip.putNextEntry(new ZipEntry("results.txt"));
            zip.write(bytes("format=1\nkit=" + settings.get("kit") + "\n"));
            for (Example example : examples) {
                if (stopped == MAX_STOPPED) {
                    System.out.println("It had to be stopped " + stopped + " times, so the others were not run.");
                    break;
                }
                Map<String, byte[]> result = run(command, example, scratch.resolve(example.name), SECONDS);
                for (String name : result.keySet()) {
                    zip.putNextEntry(new ZipEntry(example.name + "/" + name + ".txt"));
                    zip.write(result.get(name));
                }
                List<String> faults = findFaults(example, result, "each".equals(settings.get("needs")));
                if (faults.isEmpty()) passed++; else failed++;
                if (!text(result.get("ended")).startsWith("exit")) stopped++;
                String word = !faults.isEmpty() ? "FAIL " : example.rights.isEmpty() ? "ran  " : "pass ";
                System.out.println(word + example.name);
                if (failed <= MAX_EXPLAINED) faults.forEach(line -> System.out.println("     " + plain(line)));
            }
        }
        System.out.println(examples.stream().allMatch(example -> example.rights.isEmpty())
            ? "\nThis kit has no right outputs to compare with."
            : "\n" + passed + " of " + examples.size() + " examples pass. This is only a quick check.");
        System.out.println("If your teacher gave you a link, upload this file there for the full check:\n" + results);
        return failed == 0;
    }

    /** Finds the folder that holds the examples: above this class, or above or a little below the working folder. */
    static Path findKit(Path classes, Path here) {
        for (Path start : Arrays.asList(classes, here)) {
            for (Path folder = start; folder != null; folder = folder.getParent()) {
                if (Files.isRegularFile(folder.resolve(LIST))) return folder;
            }
        }
        List<Path> below = filesIn(here.toFile(), 4);
        below.removeIf(path -> !path.endsWith(LIST));
        if (below.size() == 1) return below.get(0).getParent().getParent();
        throw new IllegalStateException(
            "I can't find " + LIST + ". Unpack the whole kit, or copy its folder 'examples' into your project.");
    }

    /** Reads the examples from the list of tests, and fills in its settings. */
    static List<Example> readList(Path list, Map<String, String> settings) throws IOException {
        List<Example> examples = new ArrayList<>();
        Example example = null;
        Right right = null;
        for (String line : text(read(list)).split("\n")) {
            String[] fields = line.replace("+", "%2B").split("\t", -1);
            for (int i = 0; i < fields.length; i++) fields[i] = URLDecoder.decode(fields[i], "UTF-8");
            switch (fields[0]) {
                case "example": examples.add(example = new Example()); example.name = fields[1]; break;
                case "argument": example.arguments.add(fields[1]); break;
                case "file": example.files.put(fields[1], read(list.resolveSibling(fields[2]))); break;
                case "input": example.stdin = read(list.resolveSibling(fields[1])); break;
                case "output": example.outputFile = fields[1]; break;
                case "written": case "printed":
                    example.rights.put(fields[0], right = new Right());
                    right.text = text(read(list.resolveSibling(fields[1])));
                    break;
                case "fact": right.facts.add(fields); break;
                default: settings.put(fields[0], fields[fields.length - 1]);
            }
        }
        return examples;
    }

    /** Reads your Java files, without this one and without JUnit tests. */
    static Map<Path, String> readSources(Path project) throws IOException {
        Map<Path, String> sources = new LinkedHashMap<>();
        for (Path path : filesIn(project.toFile(), 12)) {
            if (!path.getFileName().toString().matches("(?!RunTests\\b|module-info).*\\.java")) continue;
            String source = text(read(path));
            if (source.contains("\ufffd")) source = new String(read(path), "windows-1252");
            if (!has(source, "import\\s+(static\\s+)?org\\.junit")) sources.put(path, source);
        }
        return sources;
    }

    /** Finds the file in which your program starts: it has a main method, and no other file uses it. */
    static Path findProgram(Path project, Map<Path, String> sources) {
        List<Path> programs = new ArrayList<>(sources.keySet());
        programs.removeIf(path -> !has(code(sources.get(path)), "\\bvoid\\s+main\\s*\\("));
        programs.removeIf(path -> !MAIN.isEmpty() && !path.endsWith(MAIN));
        List<Path> unused = new ArrayList<>(programs);
        unused.removeIf(path -> sources.keySet().stream().anyMatch(other -> !stem(other).equals(stem(path))
            && has(code(sources.get(other)), "\\b" + Pattern.quote(stem(path)) + "\\b")));
        if (!unused.isEmpty()) programs = unused;
        if (programs.size() == 1) return programs.get(0);
        if (programs.isEmpty()) {
            throw new IllegalStateException("I can't find your program. Put it in the same folder as RunTests.java.\n"
                + "No file " + (MAIN.isEmpty() ? "" : MAIN + " ") + "in " + project + " has a main method.");
        }
        programs.replaceAll(project::relativize);
        throw new IllegalStateException("There are several programs: " + programs.toString().replace('\\', '/')
            + "\nWrite the name of yours after MAIN at the top of RunTests.java.");
    }

    /** Compiles a copy of your sources, so that old classes are never tested. Returns the class path for a run. */
    static String compile(Path main, Map<Path, String> sources, Path scratch, Path ideClasses) throws Exception {
        if (tool("javac") == null) {
            for (Path path : sources.keySet()) {
                File compiled = ideClasses.resolve(className(path, sources).replace('.', '/') + ".class").toFile();
                if (compiled.lastModified() < path.toFile().lastModified()) {
                    throw new IllegalStateException("This Java has no compiler, and " + path.getFileName()
                        + " has changed since it was compiled. Build your project, or install a JDK.");
                }
            }
            return ideClasses.toString();
        }
        Example build = new Example();
        List<Path> paths = new ArrayList<>(sources.keySet()); // Of two with one name, the nearer to main is used.
        paths.sort(Comparator.comparing((Path path) -> -main.relativize(path).getNameCount()));
        for (Path path : paths) build.files.put(sourceName(path, sources), bytes(sources.get(path)));
        Files.createDirectory(scratch.resolve("classes"));
        List<String> javac = Arrays.asList(tool("javac"), "-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8", "-nowarn",
            "-cp", ".", "-d", "../../classes");
        build.arguments.add(sourceName(main, sources));
        Map<String, byte[]> result = run(javac, build, scratch.resolve("needed"), 120);
        if (!succeeded(result)) { // A class may be in a file of another name.
            build.arguments = new ArrayList<>(build.files.keySet());
            result = run(javac, build, scratch.resolve("all"), 120);
        }
        if (succeeded(result)) return "../../classes";
        throw new IllegalStateException("Your program does not compile:\n" + String.join("\n", errors(result, 20)));
    }

    /** Runs a command in a new folder. Returns how it ended, and what it printed and wrote. */
    static Map<String, byte[]> run(List<String> start, Example example, Path folder, int seconds) throws Exception {
        Path work = Files.createDirectories(folder.resolve("work"));
        for (String name : example.files.keySet()) {
            Files.createDirectories(work.resolve(name).getParent());
            Files.write(work.resolve(name), example.files.get(name));
        }
        Map<String, File> outputs = new LinkedHashMap<>();
        outputs.put("printed", folder.resolve("printed").toFile());
        outputs.put("errors", folder.resolve("errors").toFile());
        outputs.put("written", work.resolve(example.outputFile).toFile());
        List<String> command = new ArrayList<>(start);
        command.addAll(example.arguments);
        running = new ProcessBuilder(command).directory(work.toFile())
            .redirectInput(Files.write(folder.resolve("input"), example.stdin).toFile())
            .redirectOutput(outputs.get("printed")).redirectError(outputs.get("errors")).start();
        String ended = null;
        for (long began = System.nanoTime(); ended == null; ) {
            boolean isOver = running.waitFor(10, TimeUnit.MILLISECONDS);
            if (outputs.values().stream().anyMatch(file -> file.length() > MAX_BYTES)) ended = "too-much-output";
            else if (isOver) ended = "exit " + running.exitValue();
            else if (System.nanoTime() - began > seconds * 1e9) ended = "timeout";
        }
        stop();
        Map<String, byte[]> result = new LinkedHashMap<>();
        result.put("ended", bytes(ended + "\n"));
        for (String name : outputs.keySet()) {
            if (!outputs.get(name).isFile()) continue;
            try (RandomAccessFile file = new RandomAccessFile(outputs.get(name), "r")) {
                result.put(name, new byte[(int) Math.min(file.length(), MAX_BYTES)]);
                file.readFully(result.get(name));
            }
        }
        return result;
    }

    /** Ends the running program, and the processes that it started. */
    static void stop() {
        if (running == null || !running.isAlive()) return;
        try {
            for (Object child : ((Stream<?>) Process.class.getMethod("descendants").invoke(running)).toArray()) {
                Class.forName("java.lang.ProcessHandle").getMethod("destroyForcibly").invoke(child);
            }
        } catch (ReflectiveOperationException onJava8) {
            // Java 8 can't list them.
        }
        try {
            running.destroyForcibly().waitFor();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Says in a few lines what is wrong with a run. The list is empty if nothing is. */
    static List<String> findFaults(Example example, Map<String, byte[]> result, boolean needsEach) {
        String ended = text(result.get("ended")).trim(), advice = " Look for a loop that never ends.";
        if (ended.equals("timeout")) return Arrays.asList("It did not end in time." + advice);
        if (!ended.startsWith("exit")) return Arrays.asList("It went on writing until it was stopped." + advice);
        Map<String, Right> rights = example.rights;
        List<String> faults = new ArrayList<>();
        if (needsEach) {
            rights.forEach((place, right) -> faults.addAll(compare(place, result.get(place), right)));
        } else if (!rights.isEmpty()) { // The file is judged, or else what was printed, and any right output will do.
            String place = result.containsKey("written") && rights.containsKey("written") ? "written" : "printed";
            if (rights.values().stream().noneMatch(right -> compare(place, result.get(place), right).isEmpty())) {
                String shown = rights.containsKey(place) ? place : "written";
                faults.addAll(compare(shown, result.get(shown), rights.get(shown)));
            }
        }
        if (!succeeded(result) && (!faults.isEmpty() || rights.isEmpty())) {
            if (has(text(result.get("errors")), "java\\.util\\.Scanner\\.(throwFor|nextLine)")) {
                faults.add(0, "It may read more input than the example gives. Make only one Scanner for System.in.");
            }
            faults.addAll(0, errors(result, 6));
            faults.add(0, "It ended with an error (" + ended + ").");
        }
        return faults;
    }

    /** Says where an output first goes wrong. Spacing, letter case, blank lines and lines before it don't matter. */
    static List<String> compare(String place, byte[] data, Right right) {
        if (data == null) return Arrays.asList("It did not write its output file.");
        String where = place.equals("written") ? "In its output file" : "In what it printed", text = text(data);
        int position = 0, flags = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.MULTILINE;
        for (String[] fact : right.facts) {
            Matcher found = Pattern.compile(fact[2], flags).matcher(text);
            if (!found.find(position)) return Arrays.asList(where + ", this is missing or wrong: " + fact[1]);
            position = found.end();
        }
        if (!right.facts.isEmpty()) return Collections.emptyList();
        List<String> expected = lines(right.text), yours = lines(text);
        int first = 0;
        while (first < yours.size() && !squeezed(yours.get(first)).equals(squeezed(lineAt(expected, 0)))) first++;
        if (first == yours.size()) first = 0;
        for (int i = 0; i < Math.max(expected.size(), yours.size() - first); i++) {
            String wanted = lineAt(expected, i), line = lineAt(yours, first + i);
            if (!squeezed(wanted).equals(squeezed(line))) {
                return Arrays.asList(where + ", line " + (first + i + 1) + " differs (blank lines are not counted):",
                    "  expected: " + wanted, "  yours:    " + line);
            }
        }
        return Collections.emptyList();
    }

    /** The lines that are not blank. */
    static List<String> lines(String text) {
        List<String> lines = new ArrayList<>(Arrays.asList(text.split("\n")));
        lines.removeIf(line -> squeezed(line).isEmpty());
        return lines;
    }

    /** The part of a line that is compared. */
    static String squeezed(String line) {
        return line.toLowerCase(Locale.ROOT).replaceAll("(?U)\\s", "").replace("\u2026", "...").replace('\u2019', '\'');
    }

    /** Decodes a file, without colour codes and with one kind of line end. */
    static String text(byte[] data) {
        String text = new String(data, StandardCharsets.UTF_8);
        return text.replaceAll("\ufeff|\\e\\[[\\d;]*m", "").replaceAll("\r\n?", "\n");
    }

    /** Shortens a line, and puts a ? for each control character. */
    static String plain(String line) {
        return line.substring(0, Math.min(line.length(), 300)).replaceAll("[\\p{Cc}&&[^\t]]", "?");
    }

    /** A source without its comments and strings. */
    static String code(String source) {
        return source.replaceAll("//.*|/\\*(?s:.*?)\\*/|'\\\\?.'|\"(?:[^\"\\\\\n]++|\\\\.)*+\"", " ");
    }

    /** The name of a source's class, with its package. */
    static String className(Path path, Map<Path, String> sources) {
        Matcher found = Pattern.compile("\\bpackage\\s+([\\w.]+)\\s*;").matcher(code(sources.get(path)));
        return (found.find() ? found.group(1) + "." : "") + stem(path);
    }

    /** The path of a program of this Java, such as javac. Null if it has none. */
    static String tool(String name) {
        return Stream.of("/bin/" + name, "/../bin/" + name).flatMap(path -> Stream.of(path + ".exe", path))
            .map(path -> System.getProperty("java.home") + path).filter(path -> new File(path).isFile())
            .findFirst().orElse(null);
    }

    /** Lists the files in a folder and below it, without hidden ones. */
    static List<Path> filesIn(File folder, int depth) {
        List<Path> found = new ArrayList<>();
        File[] files = depth > 0 ? folder.listFiles(file -> !file.getName().startsWith(".")) : null;
        for (File file : files == null ? new File[0] : files) {
            if (file.isFile()) found.add(file.toPath()); else found.addAll(filesIn(file, depth - 1));
        }
        Collections.sort(found);
        return found;
    }

    static void delete(File file) {
        File[] files = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (files != null) Arrays.stream(files).forEach(RunTests::delete);
        file.delete();
    }

    static List<String> errors(Map<String, byte[]> result, int count) {
        List<String> lines = lines(text(result.get("errors")));
        return lines.subList(0, Math.min(count, lines.size()));
    }

    static String sourceName(Path path, Map<Path, String> sources) {
        return className(path, sources).replace('.', '/') + ".java";
    }

    static boolean succeeded(Map<String, byte[]> result) { return text(result.get("ended")).equals("exit 0\n"); }
    static String lineAt(List<String> lines, int i) { return i < lines.size() ? lines.get(i) : "(no more lines)"; }
    static boolean has(String text, String pattern) { return Pattern.compile(pattern).matcher(text).find(); }
    static String stem(Path path) { return path.getFileName().toString().replace(".java", ""); }
    static byte[] bytes(String text) { return text.getBytes(StandardCharsets.UTF_8); }
    static byte[] read(Path path) throws IOException { return Files.readAllBytes(path); }
}
