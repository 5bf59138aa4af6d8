package prejudge;

import com.sun.source.tree.*;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;
import javax.tools.*;

/** A source under any name, and what the compiler's parser has found in it. */
class SourceFile extends SimpleJavaFileObject {
    private static final Pattern MAIN = Pattern.compile("\\bvoid\\s+main\\s*\\(");
    private static final Map<URI, SourceFile> ALL = new HashMap<>();

    private final Path path;
    private final String name;
    /** The less, the nearer it lies to the main file. */
    final int remoteness;
    /** Its package, with a dot after it, and its top-level types in order. */
    String prefix = "";
    final List<String> types = new ArrayList<>();

    /** Java 25 names the class of a file that declares none after the URI. */
    SourceFile(Path path, String name, int remoteness) {
        super(URI.create("source:/" + ALL.size() + "/Main.java"), Kind.SOURCE);
        this.path = path;
        this.name = name;
        this.remoteness = remoteness;
        ALL.put(uri, this);
    }

    /** Takes in what the parser has found, and returns the file that it was in. */
    static SourceFile parsed(CompilationUnitTree unit) {
        SourceFile file = ALL.get(unit.getSourceFile().toUri());
        file.prefix = unit.getPackageName() == null ? "" : formatName(unit.getPackageName()) + ".";
        file.types.clear();
        for (Tree type : unit.getTypeDecls())
            if (type instanceof ClassTree) file.types.add(file.prefix + ((ClassTree) type).getSimpleName());
        return file;
    }

    /** A tree's own toString escapes every letter that is not ASCII. */
    private static String formatName(Tree name) {
        if (name instanceof IdentifierTree) return ((IdentifierTree) name).getName().toString();
        if (!(name instanceof MemberSelectTree)) return "";
        return formatName(((MemberSelectTree) name).getExpression()) + "." + ((MemberSelectTree) name).getIdentifier();
    }

    /** What javac reports as it reads the file. Empty for valid UTF-8. */
    String findDecodingErrors() throws IOException {
        if (getCharContent(true).indexOf(0xFFFD) < 0) return "";
        var errors = new StringBuilder();
        var files = Build.COMPILER.getStandardFileManager(error -> errors.append(error).append('\n'), null, StandardCharsets.UTF_8);
        for (var file : files.getJavaFileObjects(path)) file.getCharContent(false);
        return errors.toString().replace(path.toString(), name);
    }

    String stem() {
        return name.replaceAll("(?s).*[/\\\\]|\\.\\w+$", "");
    }

    boolean hasMain() {
        return MAIN.matcher(getCharContent(true)).find();
    }

    @Override public String getName() { return name; }
    /** Any class may be public. A name with a dash is module-info or package-info. */
    @Override public boolean isNameCompatible(String name, Kind kind) { return !name.contains("-"); }

    @Override public String getCharContent(boolean lenient) {
        try {
            return Files.isRegularFile(path) ? new String(Files.readAllBytes(path), StandardCharsets.UTF_8) : "";
        } catch (IOException unreadable) {
            return "";
        }
    }
}
