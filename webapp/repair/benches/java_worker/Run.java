package java_worker;

import static java.lang.System.*;

import com.sun.management.ThreadMXBean;
import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** One run of a program on a probe. Once it has an ending, every further step throws, so no `catch` keeps it going. */
public final class Run extends OutputStream {
    private static final Error STOP = new Error("The run is over.");
    private static final long MAX_NANOSECONDS = Long.getLong("bench.seconds") * 1_000_000_000; // for a loop whose steps get ever slower
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static Run current;
    public static int chosen; // the number of the `Version` that runs

    final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    final Set<Long> places; // null unless the run is traced
    String ending;
    byte[] written;
    boolean isSpent; // whether the worker must be replaced
    private final Probe probe;
    private final long began = nanoTime();
    long steps, allocatedBytes;
    private int matched;

    /** Takes the place of `java.lang.System` in a call of `exit`. */
    public static final class System {
        public static void exit(int status) {
            current.end(status == 0 ? "ended" : "crash");
            throw STOP;
        }
    }

    Run(Build build, String mainClass, Probe probe, boolean isTraced) throws Exception {
        this.probe = probe;
        places = isTraced ? new LinkedHashSet<>() : null;
        if (build == null || !build.compiles) {
            ending = "no-compile";
            return;
        }
        probe.resetFolder();
        current = this;
        setIn(new ByteArrayInputStream(probe.stdin));
        setOut(new PrintStream(this, true, "UTF-8"));
        ThreadGroup threads = Thread.currentThread().getThreadGroup();
        int before = threads.activeCount();
        Thread main = new Thread(() -> callMain(build.newLoader(), mainClass));
        main.start();
        main.join();
        isSpent |= threads.activeCount() > before;
        while (ending == null && threads.activeCount() > before) Thread.sleep(1);
        end("ended");
    }

    /** Count a statement. `place` has the number of its source in the high half, and its line in the low half. */
    public static void step(long place) {
        Run run = current;
        if (++run.steps % 256 == 0) run.endIfHopeless();
        if (run.ending != null) throw STOP;
        if (run.places != null) {
            run.places.remove(place);
            run.places.add(place);
        }
    }

    /** End a run that has used too much, or has written too much. Waiting for such runs would take most of a search. */
    private void endIfHopeless() {
        allocatedBytes = THREADS.getThreadAllocatedBytes(Thread.currentThread().getId());
        if (steps > probe.maxSteps || allocatedBytes > probe.maxAllocatedBytes || nanoTime() - began > MAX_NANOSECONDS) end("endless");
        if (steps % 2048 == 0 && probe.outputFile != null && probe.outputFile.toFile().length() > probe.hopelessFileSize()) end("endless");
    }

    /** Take a printed byte. The run stops at the first wrong ASCII character; others are compared at its end. */
    @Override public void write(int value) {
        if (ending != null) throw STOP;
        printed.write(value);
        if (printed.size() > probe.maxOutput) end("endless");
        if (probe.printed == null || (byte) value < 0 || Character.isWhitespace(value)) return;
        while (matched < probe.printed.length() && probe.printed.charAt(matched) > 127) matched++;
        if (matched == probe.printed.length() || probe.printed.charAt(matched++) != Character.toLowerCase(value)) end("differs");
    }

    private void callMain(ClassLoader loader, String mainClass) {
        try {
            Class<?> type = loader.loadClass(mainClass);
            Method main;
            try {
                main = type.getDeclaredMethod("main", String[].class);
            } catch (NoSuchMethodException absent) {
                main = type.getDeclaredMethod("main");
            }
            main.setAccessible(true);
            Object owner = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                owner = constructor.newInstance();
            }
            main.invoke(owner, main.getParameterCount() == 0 ? new Object[0] : new Object[] {probe.arguments.toArray(new String[0])});
        } catch (Throwable failure) {
            isSpent = failure.getCause() instanceof OutOfMemoryError;
            end("crash");
        }
    }

    /** Keep the first ending, and the output file as it is at that moment. */
    private void end(String how) {
        if (ending != null) return;
        try {
            boolean exists = probe.outputFile != null && Files.isRegularFile(probe.outputFile);
            if (exists && Files.size(probe.outputFile) > probe.maxOutput) how = "endless";
            else if (exists) written = Files.readAllBytes(probe.outputFile);
        } catch (IOException unreadable) {
            how = "crash";
        }
        ending = how.equals("ended") && (differs(printed.toByteArray(), probe.printed) || differs(written, probe.written)) ? "differs" : how;
    }

    private static boolean differs(byte[] output, String expected) {
        return output != null && expected != null && !expected.startsWith(Probe.squeezed(output));
    }
}
