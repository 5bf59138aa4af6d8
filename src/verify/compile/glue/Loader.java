package prejudge;

import java.io.*;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * Loads a solution's classes anew, pointed at {@link Launcher} and {@link RunState} for all that would
 * outlast a run. It edits their constants: see section 4.4 of the JVM specification.
 */
class Loader extends ClassLoader {
    private static final Set<String> LAUNCHERS_MEMBERS = Set.of("java/lang/System.exit", "java/lang/IO.readln",
        "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err");
    private static final String RUNTIME = "java/lang/Runtime", RUN_STATE = "prejudge/RunState";

    /** The tags of constants, and the size of each kind by its tag. */
    private static final int TEXT = 1, CLASS = 7, FIELD = 9, METHOD = 10;
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    /** Where a class file gives the number of its constants, which then follow. */
    private static final int COUNT_OFFSET = 8;

    private static final Map<String, byte[]> PATCHED = Collections.synchronizedMap(new HashMap<>());
    private final Path classes, resources;

    Loader(Path classes, Path resources) {
        this.classes = classes;
        this.resources = resources;
    }

    @Override protected URL findResource(String name) {
        try {
            return Files.exists(resources.resolve(name)) ? resources.resolve(name).toUri().toURL() : null;
        } catch (IOException malformed) {
            return null;
        }
    }

    /** Asks the parent last, because it is slow to say no. */
    @Override protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        byte[] code = PATCHED.computeIfAbsent(name, this::read);
        return code.length > 0 ? defineClass(name, code, 0, code.length) : getParent().loadClass(name);
    }

    /** Empty for a class that is not the solution's. */
    private byte[] read(String name) {
        try {
            return patched(ByteBuffer.wrap(Files.readAllBytes(classes.resolve(name.replace('.', '/') + ".class"))));
        } catch (IOException absent) {
            return new byte[0];
        }
    }

    private static byte[] patched(ByteBuffer code) throws IOException {
        int count = code.getChar(COUNT_OFFSET), end = COUNT_OFFSET + 2;
        int[] tags = new int[count], starts = new int[count];
        String[] texts = new String[count];
        for (int i = 1; i < count; i++) {
            tags[i] = code.get(end);
            starts[i] = end + 1;
            end = starts[i] + SIZES[tags[i]];
            if (tags[i] == TEXT) {
                int length = code.getChar(starts[i]);
                texts[i] = new String(code.array(), end, length, StandardCharsets.ISO_8859_1);
                String renamed = texts[i].equals(RUNTIME) ? RUN_STATE : texts[i].replace(RUNTIME + ";", RUN_STATE + ";");
                System.arraycopy(renamed.getBytes(StandardCharsets.ISO_8859_1), 0, code.array(), end, length);
                end += length;
            }
            // A long or a double takes two numbers.
            if (SIZES[tags[i]] == 8) i++;
        }

        // Two more constants follow the others: the launcher's name, and its class.
        int launcherName = count, launcherClass = count + 1;
        for (int i = 1; i < count; i++) {
            if (tags[i] != FIELD && tags[i] != METHOD) continue;
            String owner = texts[code.getChar(starts[code.getChar(starts[i])])];
            String member = texts[code.getChar(starts[code.getChar(starts[i] + 2)])];
            if (LAUNCHERS_MEMBERS.contains(owner + "." + member)) code.putChar(starts[i], (char) launcherClass);
        }
        code.putChar(COUNT_OFFSET, (char) (count + 2));

        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.write(code.array(), 0, end);
        out.write(TEXT);
        out.writeUTF("prejudge/Launcher");
        out.write(CLASS);
        out.writeChar(launcherName);
        out.write(code.array(), end, code.limit() - end);
        return bytes.toByteArray();
    }
}
