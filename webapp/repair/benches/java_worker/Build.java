package java_worker;

import com.sun.source.util.JavacTask;
import java.io.*;
import java.util.*;
import javax.tools.*;

/** The classes of a program, compiled in memory. */
final class Build extends ForwardingJavaFileManager<JavaFileManager> {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final List<String> OPTIONS = Arrays.asList("-proc:none", "-nowarn", "-XDstringConcat=inline",
        "-Xmaxerrs", "1000", "-XDshould-stop.ifError=FLOW"); // so that one compilation shows all the errors
    static final JavaFileManager JDK = JAVAC.getStandardFileManager(null, null, null);

    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();
    final List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
    final boolean compiles;

    /** Compile the first source and those that it needs. Of two with the same class, the earlier is used. */
    Build(List<Source> sources) {
        super(JDK);
        Map<String, Source> homes = new HashMap<>();
        for (Source source : sources) for (String type : source.types) homes.putIfAbsent(type, source);
        List<Source> needed = new ArrayList<>(sources.subList(0, 1));
        for (int i = 0; i < needed.size(); i++) {
            for (String word : needed.get(i).words) {
                if (homes.containsKey(word) && !needed.contains(homes.get(word))) needed.add(homes.get(word));
            }
        }
        compiles = needed.stream().allMatch(source -> source.parses) && task(this, errors::add, needed).call();
        errors.removeIf(each -> each.getKind() != Diagnostic.Kind.ERROR);
    }

    static JavacTask task(JavaFileManager files, DiagnosticListener<JavaFileObject> errors, Collection<Source> sources) {
        return (JavacTask) JAVAC.getTask(new StringWriter(), files, errors, OPTIONS, null, sources);
    }

    @Override public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject source) {
        return new SimpleJavaFileObject(source.toUri(), kind) {
            @Override public OutputStream openOutputStream() {
                return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
            }
        };
    }

    /** A loader of these classes. Each loader has its own static fields. */
    ClassLoader newLoader() {
        return new ClassLoader(Build.class.getClassLoader()) {
            @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!classes.containsKey(name)) throw new ClassNotFoundException(name);
                return defineClass(name, classes.get(name).toByteArray(), 0, classes.get(name).size());
            }
        };
    }
}
