package java_worker;

import java.util.*;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The program with one edit. Compiling takes far longer than running, so many versions share one build: the part
 * that holds each edit gets an edited copy beside it, and `Run.chosen` says which copy runs.
 */
final class Version {
    private static final Pattern NOT_CODE = Pattern.compile("//.*|/\\*(?s:.*?)\\*/|\"(?:[^\"\\\\]++|\\\\.)*+\"|'\\\\?.'");
    private static final Pattern STATEMENTS = Pattern.compile("(?s)(?!else\\b)(.*[;}])?");
    private static final Pattern DECLARATION = Pattern.compile("(\\w\\s|[>\\]])\\s*\\w+\\s*[=;,\\[]");
    private static final Pattern FINAL_WITHOUT_VALUE = Pattern.compile("(?m)^([\\w \\t]*)\\bfinal (?=[\\w.,<>\\[\\] ]+;)");
    // The errors that one copy can cause in another: it sets a variable, or leaves it unset.
    private static final Pattern FROM_AFAR = Pattern.compile("var\\.might|effectively\\.final");
    private static int count;

    final int number = ++count;
    Build build; // null until it is compiled, and if it doesn't compile
    private final Source source;
    private final String text;
    private int[] part; // the start and the end of the smallest part that holds the edit; null if there is none
    private int firstLine, lastLine; // of its copy of the part, in the shared source

    Version(Source source, String text) {
        this.source = source;
        this.text = text;
        String old = source.original;
        int most = Math.min(old.length(), text.length()), sameStart = 0, sameEnd = 0;
        while (sameStart < most && old.charAt(sameStart) == text.charAt(sameStart)) sameStart++;
        while (sameEnd < most && old.charAt(old.length() - sameEnd - 1) == text.charAt(text.length() - sameEnd - 1)) sameEnd++;
        for (int[] each : source.parts) {
            int before = each[0], after = old.length() - each[1];
            boolean holdsEdit = before <= sameStart && after <= sameEnd && before + after <= text.length();
            if (part == null && holdsEdit && canStandAlone(copyOf(each), old.charAt(each[1]) == '}')) part = each;
        }
    }

    /** The text that a part which holds the edit has in this version. */
    private String copyOf(int[] around) {
        return text.substring(around[0], around[1] + text.length() - source.original.length());
    }

    /** Whether a text looks like whole statements that mean the same in braces, which would hide what they declare. */
    private static boolean canStandAlone(String copy, boolean endsBlock) {
        StringBuilder outer = new StringBuilder(); // the code outside all brackets
        int depth = 0;
        for (char letter : NOT_CODE.matcher(copy).replaceAll(" ").trim().toCharArray()) {
            if ((letter == '}' || letter == ')') && --depth < 0) return false;
            if (depth == 0) outer.append(letter);
            if (letter == '{' || letter == '(') depth++;
        }
        boolean mayDeclare = DECLARATION.matcher(outer).find() || copy.contains("instanceof");
        return depth == 0 && STATEMENTS.matcher(outer).matches() && (endsBlock || !mayDeclare);
    }

    /** Give each version its build, with as few compilations as can be. */
    static void compile(List<Source> sources, List<Version> versions) throws Exception {
        List<Version> sharing = new ArrayList<>();
        for (Version version : versions) {
            if (version.part != null && versions.size() > 1) sharing.add(version);
            else version.compileAlone(sources);
        }
        if (sharing.isEmpty()) return;
        List<Source> program = new ArrayList<>();
        for (Source source : sources) program.add(withCopies(source, sharing));
        Build build = new Build(program);
        if (build.compiles) {
            for (Version version : sharing) version.build = build;
            return;
        }
        // A syntax error confuses the compiler about all that follows, so then no error is trusted.
        boolean parses = program.stream().allMatch(each -> each.parses || sources.contains(each));
        List<Version> rest = new ArrayList<>();
        for (Version version : sharing) {
            List<String> errors = version.errorsIn(build);
            if (!parses || errors.isEmpty()) rest.add(version);
            else if (errors.stream().allMatch(FROM_AFAR.asPredicate())) version.compileAlone(sources);
        }
        if (rest.size() < sharing.size()) {
            compile(sources, rest);
        } else {
            compile(sources, sharing.subList(0, sharing.size() / 2));
            compile(sources, sharing.subList(sharing.size() / 2, sharing.size()));
        }
    }

    private void compileAlone(List<Source> sources) throws Exception {
        List<Source> program = new ArrayList<>(sources);
        program.set(source.number, source.withText(text));
        Build alone = new Build(program);
        build = alone.compiles ? alone : null;
    }

    /** The codes of the errors inside this version's copy. */
    private List<String> errorsIn(Build shared) {
        return shared.errors.stream().filter(error -> error.getSource() != null
            && error.getSource().toUri().equals(source.toUri())
            && firstLine <= error.getLineNumber() && error.getLineNumber() <= lastLine)
            .map(error -> error.getCode()).collect(Collectors.toList());
    }

    /** Write a part as `if (chosen == 1) { edited } else { old }`, for each version of this source. */
    private static Source withCopies(Source source, List<Version> versions) throws Exception {
        Map<Integer, List<Version>> opening = new HashMap<>();
        int[] closing = new int[source.original.length()]; // how many parts end at each place
        for (Version version : versions) {
            if (version.source == source) opening.computeIfAbsent(version.part[0], key -> new ArrayList<>()).add(version);
        }
        if (opening.isEmpty()) return source;
        StringBuilder shared = new StringBuilder();
        int line = 1;
        for (int at = 0; at < source.original.length(); at++) {
            while (closing[at]-- > 0) shared.append('}');
            List<Version> here = opening.getOrDefault(at, Collections.emptyList());
            here.sort(Comparator.comparingInt(version -> -version.part[1]));
            for (Version version : here) {
                String copy = version.copyOf(version.part);
                shared.append("if (java_worker.Run.chosen == " + version.number + ") {\n" + copy + "\n} else {");
                version.firstLine = line + 1;
                version.lastLine = version.firstLine + (int) copy.chars().filter(each -> each == '\n').count();
                line = version.lastLine + 1;
                closing[version.part[1]]++;
            }
            shared.append(source.original.charAt(at));
            if (source.original.charAt(at) == '\n') line++;
        }
        // If an edit leaves a final field unset, the error is outside its copy, and only many builds find whose it is.
        return source.withText(FINAL_WITHOUT_VALUE.matcher(shared).replaceAll("$1"));
    }
}
