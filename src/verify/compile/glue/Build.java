package prejudge;

import com.sun.source.util.*;
import java.io.*;
import java.lang.reflect.Modifier;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.tools.*;

/**
 * {@code Build FOLDER MAIN PLACE [REMOTENESS FILE]...}: compiles MAIN, of which FOLDER/main.java is a copy,
 * into FOLDER/bytecode, with those of the other files that it needs. If PLACE is {@code in-place}, they are
 * the ones around it. FOLDER/uses lists them, and FOLDER/start names the type to start, the folder of
 * its resources and the JDK. A compile error goes to FOLDER/errors, so that no trouble of the JVM's can
 * pass for one, and the lack of a main method to FOLDER/no-main. FOLDER/advice may explain either.
 */
public class Build {
    private static final int JDK = Runtime.version().feature();
    /** A folder with more sources than this is not one program's, so they are taken only by name. */
    private static final int MOST_NEIGHBOURS = 64;
    private static final Pattern CLASSIC_MAIN = Pattern.compile("\\b(public\\s[\\w\\s]*static|static\\s[\\w\\s]*public)\\s[\\w\\s]*\\bmain\\s*\\(\\s*[^\\s)]");
    static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final String NEEDS_NEWER_JDK = " needs JDK " + EntryPoint.INSTANCE_MAIN_JDK + ", and this is JDK " + JDK;

    private static Path folder, bytecode;
    private static File home;
    private static SourceFile main;
    private static final Set<SourceFile> used = new LinkedHashSet<>();
    /** For a file that only chance prefers to another, the error that using it is. */
    private static final Map<SourceFile, String> ties = new HashMap<>();

    public static void main(String[] args) throws Exception {
        if (COMPILER == null) giveUp("java is a runtime without a compiler; install a JDK");
        folder = Path.of(args[0]);
        bytecode = Files.createDirectory(folder.resolve("bytecode"));
        home = new File(args[1]).getParentFile();
        main = new SourceFile(folder.resolve("main.java"), args[1], 0);
        var others = new ArrayList<SourceFile>();
        for (int i = 3; i < args.length; i += 2) others.add(new SourceFile(Path.of(args[i + 1]), args[i + 1], Integer.parseInt(args[i])));

        String errors = args[2].equals("in-place") ? compileInPlace() : compile(byContent(others));
        var uses = new StringBuilder();
        String decodingErrors = "";
        for (SourceFile file : used) {
            uses.append(file.getName()).append('\0');
            decodingErrors += file.findDecodingErrors();
            if (errors == null) errors = ties.get(file);
        }
        write("uses", uses.toString());
        if (!decodingErrors.isEmpty()) errors = decodingErrors;
        if (errors != null) {
            boolean isCompact = errors.contains("class, interface") && main.hasMain() && !CLASSIC_MAIN.matcher(main.getCharContent(true)).find();
            if (!decodingErrors.isEmpty() || errors.contains("\\ufeff")) write("advice", "Save it as UTF-8, without a byte-order mark");
            else if (isCompact && JDK < EntryPoint.INSTANCE_MAIN_JDK) write("advice", "A main outside a class" + NEEDS_NEWER_JDK);
            write("errors", errors + "(compiled by JDK " + JDK + ")");
            return;
        }

        var startable = startable(JDK);
        if (startable.isEmpty()) {
            if (!startable(EntryPoint.INSTANCE_MAIN_JDK).isEmpty()) write("advice", "Any main but public static void main(String[])" + NEEDS_NEWER_JDK);
            write("no-main", main.getName() + ": error: no class has a public static void main(String[])");
            return;
        }
        String type = Collections.min(startable, judgesOrder()).getName();
        File mavens = new File(packageFolder(""), "../resources"), resources = mavens.isDirectory() ? mavens : packageFolder("");
        write("start", String.join("\0", type, resources.getAbsolutePath(), System.getProperty("java.home")));
        compileTheRest(others);
    }

    /** For a program that loads a type by its name. Their errors are not that program's. */
    private static void compileTheRest(List<SourceFile> files) {
        files.removeIf(file -> file.remoteness > 0 || file.types.stream().anyMatch(Build::isCompiled));
        if (!files.isEmpty()) COMPILER.getTask(null, null, ignored -> {}, options(), null, files).call();
    }

    private static boolean isCompiled(String type) {
        return Files.exists(bytecode.resolve(type.replace('.', '/') + ".class"));
    }

    private static List<String> options() {
        // The usual string concatenation makes classes as it runs, which every warm run would repeat.
        return List.of("-d", "" + bytecode, "-cp", "" + bytecode, "-Xprefer:source", "-nowarn", "-proc:none", "-XDstringConcat=inline");
    }

    /** As javac does. If that fails, a neighbour may be another solution, or hold a type of another name. */
    private static String compileInPlace() throws IOException {
        String errors = compile(Build::byName);
        if (errors == null) return null;
        var helpers = new ArrayList<>(byName(main.prefix).values());
        if (helpers.size() > MOST_NEIGHBOURS) helpers.clear();
        helpers.removeIf(SourceFile::hasMain);
        if (helpers.isEmpty() && used.size() == 1) return errors;
        var usedByName = new ArrayList<>(used);
        if (compile(byContent(helpers)) == null && used.stream().noneMatch(ties::containsKey)) return null;
        used.clear();
        used.addAll(usedByName);
        return errors;
    }

    private static File packageFolder(String prefix) {
        if (prefix.equals(main.prefix)) return home == null ? new File(".") : home;
        return new File(home, "../".repeat(main.prefix.replaceAll("[^.]", "").length()) + prefix.replace('.', '/'));
    }

    private static Map<String, SourceFile> byName(String prefix) {
        var offers = new HashMap<String, SourceFile>();
        File[] files = packageFolder(prefix).listFiles((parent, name) -> name.endsWith(".java") && !name.startsWith("."));
        for (File file : files == null ? new File[0] : files) {
            var source = new SourceFile(file.toPath(), file.getPath(), 0);
            if (!prefix.equals(main.prefix) || !source.stem().equals(main.stem())) offers.put(prefix + source.stem(), source);
        }
        return offers;
    }

    /** Of two files with one type it takes the nearer, then the one that is named after it, then the one without main. */
    private static Function<String, Map<String, SourceFile>> byContent(List<SourceFile> files) throws IOException {
        var packages = new HashMap<String, Map<String, SourceFile>>();
        var rivals = new HashMap<String, List<SourceFile>>();
        if (!files.isEmpty()) {
            for (var unit : ((JavacTask) COMPILER.getTask(null, null, ignored -> {}, List.of("-proc:none"), null, files)).parse()) {
                SourceFile file = SourceFile.parsed(unit);
                for (String type : file.types.isEmpty() ? List.of(file.prefix + file.stem()) : file.types)
                    rivals.computeIfAbsent(type, none -> new ArrayList<>()).add(file);
            }
        }
        for (var entry : rivals.entrySet()) {
            String type = entry.getKey();
            Comparator<SourceFile> order = Comparator.comparing((SourceFile file) -> file.remoteness)
                .thenComparing(file -> !type.equals(file.prefix + file.stem())).thenComparing(SourceFile::hasMain);
            List<SourceFile> ranked = entry.getValue();
            ranked.sort(order);
            SourceFile best = ranked.get(0);
            packages.computeIfAbsent(best.prefix, none -> new HashMap<>()).put(type, best);
            if (ranked.size() > 1 && order.compare(best, ranked.get(1)) == 0)
                ties.put(best, "error: " + type + " is defined in both " + best.getName() + " and " + ranked.get(1).getName() + "\n");
        }
        return prefix -> packages.getOrDefault(prefix, Map.of());
    }

    /** The compiler's words, or null if it succeeds. */
    private static String compile(Function<String, Map<String, SourceFile>> offers) {
        var words = new StringWriter();
        var files = new SourcePath(COMPILER.getStandardFileManager(null, null, null), offers);
        var task = (JavacTask) COMPILER.getTask(words, files, null, options(), null, List.of(main));
        used.clear();
        task.addTaskListener(new TaskListener() {
            @Override public void finished(TaskEvent event) {
                if (event.getKind() == TaskEvent.Kind.PARSE) used.add(SourceFile.parsed(event.getCompilationUnit()));
            }
        });
        return task.call() ? null : words.toString();
    }

    private static void giveUp(String reason) {
        System.err.println(reason);
        System.exit(1);
    }

    private static void write(String name, String text) throws IOException {
        Files.write(folder.resolve(name), text.getBytes(StandardCharsets.UTF_8));
    }

    /** Those of the main file's. */
    private static List<Class<?>> startable(int jdk) throws Exception {
        var loader = new URLClassLoader(new URL[] {bytecode.toUri().toURL()});
        var startable = new ArrayList<Class<?>>();
        for (Object file : Files.walk(bytecode).filter(Files::isRegularFile).sorted().toArray()) {
            String path = bytecode.relativize((Path) file).toString().replaceAll("\\.class$", "");
            Class<?> type = loader.loadClass(path.replaceAll("[/\\\\]", "."));
            if (place(type) >= 0 && EntryPoint.of(type, jdk) != null) startable.add(type);
        }
        return startable;
    }

    /** Judges start the public class, or Main, or the one that the file is named after. False sorts first. */
    private static Comparator<Class<?>> judgesOrder() {
        return Comparator.comparing((Class<?> type) -> type.getEnclosingClass() != null)
            .thenComparing(type -> !Modifier.isPublic(type.getModifiers()))
            .thenComparing(type -> !type.getSimpleName().equals("Main"))
            .thenComparing(type -> !type.getSimpleName().equals(main.stem()))
            .thenComparing(type -> !EntryPoint.isClassic(EntryPoint.of(type, JDK)))
            .thenComparing(Build::place);
    }

    /** Among the main file's types. Negative if it is another file's. */
    private static int place(Class<?> type) {
        return type.getEnclosingClass() == null ? main.types.indexOf(type.getName()) : place(type.getEnclosingClass());
    }
}
