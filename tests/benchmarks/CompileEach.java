import java.io.File;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles each subfolder of a folder as a program of its own, and prints the names of those that compile. */
public class CompileEach {
    public static void main(String[] args) throws Exception {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        for (File folder : new File(args[0]).listFiles()) {
            var sources = files.getJavaFileObjects(folder.listFiles((parent, name) -> name.endsWith(".java")));
            // Inline concatenation lets a program start sooner.
            var options = List.of("-d", folder.getPath(), "-cp", folder.getPath(), "-proc:none",
                    "-XDstringConcat=inline");
            if (compiler.getTask(new StringWriter(), files, null, options, null, sources).call()) {
                System.out.println(folder.getName());
            }
        }
    }
}
