package java_worker;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.net.URI;
import java.util.*;
import javax.tools.*;

/** A source as it is compiled: each statement first calls `Run.step`, and `System.exit` is `Run.System.exit`. */
final class Source extends SimpleJavaFileObject {
    final List<String> types = new ArrayList<>();
    final Set<String> words = new HashSet<>();
    final List<int[]> parts = new ArrayList<>(); // the start and the end of each part that may have edited copies
    final int number;
    final String path, original;
    final boolean parses;
    private String text;

    Source(int number, String path, String original) throws Exception {
        super(new URI("source", null, "/" + path, null), Kind.SOURCE);
        this.number = number;
        this.path = path;
        this.original = text = original;
        DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
        JavacTask task = Build.task(Build.JDK, errors, Collections.singleton(this));
        CompilationUnitTree unit = task.parse().iterator().next();
        parses = errors.getDiagnostics().stream().noneMatch(error -> error.getKind() == Diagnostic.Kind.ERROR);
        for (Tree type : unit.getTypeDecls()) {
            if (type instanceof ClassTree) types.add(((ClassTree) type).getSimpleName().toString());
        }
        if (parses) addSteps(unit, Trees.instance(task).getSourcePositions());
    }

    Source withText(String other) throws Exception { return new Source(number, path, other); }

    @Override public CharSequence getCharContent(boolean ignoreErrors) { return text; }

    private void addSteps(CompilationUnitTree unit, SourcePositions places) {
        TreeMap<Long, String> additions = new TreeMap<>();
        new TreePathScanner<Void, Void>() {
            @Override public Void scan(Tree tree, Void none) {
                if (!(tree instanceof StatementTree)) return super.scan(tree, none);
                Tree parent = getCurrentPath().getLeaf();
                boolean isListed = parent instanceof BlockTree
                    || parent instanceof CaseTree && ((CaseTree) parent).getStatements() != null;
                boolean isBody = parent instanceof ForLoopTree && ((ForLoopTree) parent).getStatement() == tree
                    || parent instanceof EnhancedForLoopTree && !(tree instanceof VariableTree)
                    || parent instanceof WhileLoopTree || parent instanceof DoWhileLoopTree || parent instanceof IfTree;
                long start = places.getStartPosition(unit, tree);
                if (isBody || isListed && !callsConstructor(tree)) {
                    long place = (long) number << 32 | unit.getLineMap().getLineNumber(start);
                    additions.merge(start, (isBody ? "{" : " ") + "java_worker.Run.step(" + place + "L);", String::concat);
                }
                super.scan(tree, none);
                if (isBody) additions.merge(places.getEndPosition(unit, tree), "}", String::concat);
                return null;
            }

            /** A part is one statement that declares nothing, or all the rest of a block. So no two parts cross. */
            @Override public Void visitBlock(BlockTree tree, Void none) {
                int end = (int) places.getEndPosition(unit, tree) - 1, next = end;
                for (int i = tree.getStatements().size() - 1; i >= 0; i--) {
                    Tree statement = tree.getStatements().get(i);
                    int start = (int) places.getStartPosition(unit, statement);
                    if (callsConstructor(statement)) break;
                    if (!(statement instanceof VariableTree || statement instanceof ClassTree)) parts.add(new int[] {start, next});
                    parts.add(new int[] {start, end});
                    next = start;
                }
                return super.visitBlock(tree, none);
            }

            @Override public Void visitIdentifier(IdentifierTree tree, Void none) {
                words.add(tree.getName().toString());
                return null;
            }

            @Override public Void visitMemberSelect(MemberSelectTree tree, Void none) {
                words.add(tree.getIdentifier().toString());
                if (tree.getIdentifier().contentEquals("exit") && tree.toString().equals("System.exit")) {
                    additions.merge(places.getStartPosition(unit, tree), " java_worker.Run.", String::concat);
                }
                return super.visitMemberSelect(tree, none);
            }
        }.scan(new TreePath(unit), null);
        parts.sort(Comparator.comparingInt(part -> part[1] - part[0]));
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (long place : additions.keySet()) {
            result.append(text, done, (int) place).append(additions.get(place));
            done = (int) place;
        }
        text = result + text.substring(done);
    }

    /** Whether a statement is `this(...)` or `super(...)`, before which no other may stand. */
    private static boolean callsConstructor(Tree statement) {
        Tree call = statement instanceof ExpressionStatementTree ? ((ExpressionStatementTree) statement).getExpression() : null;
        if (!(call instanceof MethodInvocationTree)) return false;
        Tree method = ((MethodInvocationTree) call).getMethodSelect();
        return method instanceof IdentifierTree && Arrays.asList("this", "super").contains(method.toString());
    }
}
