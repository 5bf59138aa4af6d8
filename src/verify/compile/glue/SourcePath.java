package prejudge;

import java.io.*;
import java.util.*;
import java.util.function.Function;
import javax.tools.*;

/** Offers the compiler sources by the names of their types. It takes only those that it needs. */
class SourcePath extends ForwardingJavaFileManager<JavaFileManager> {
    /** From a package, with its dot, to each of its types and the file that has it. */
    private final Function<String, Map<String, SourceFile>> offers;

    private static class Offer extends ForwardingJavaFileObject<JavaFileObject> {
        final String type;

        Offer(String type, SourceFile file) {
            super(file);
            this.type = type;
        }
    }

    SourcePath(JavaFileManager standard, Function<String, Map<String, SourceFile>> offers) {
        super(standard);
        this.offers = offers;
    }

    @Override public boolean hasLocation(Location location) {
        return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    @Override public boolean contains(Location location, FileObject file) throws IOException {
        return location == StandardLocation.SOURCE_PATH || super.contains(location, file);
    }

    @Override public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean deep)
        throws IOException {
        if (location != StandardLocation.SOURCE_PATH) return super.list(location, name, kinds, deep);
        var files = new ArrayList<JavaFileObject>();
        for (var offer : offers.apply(name.isEmpty() ? "" : name + ".").entrySet()) files.add(new Offer(offer.getKey(), offer.getValue()));
        return files;
    }

    @Override public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Offer ? ((Offer) file).type : super.inferBinaryName(location, file);
    }

    @Override public boolean isSameFile(FileObject one, FileObject other) {
        return one.toUri().equals(other.toUri());
    }
}
