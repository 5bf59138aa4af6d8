package prejudge;

import java.io.*;
import java.nio.file.*;
import java.util.*;

/** {@code Launcher FOLDER}: for each request, runs what {@link Build} made, in a new class loader. */
public class Launcher {
    /** {@link Loader} points a solution at the public members, in place of the JDK's own. */
    public static FileDescriptor in, out, err;
    private static BufferedReader lines;
    private static RunState run;

    /** For {@code System.exit}. */
    public static void exit(int status) {
        run.exit(status);
    }

    /** For {@code IO.readln}, whose own reader would outlast the run. */
    public static synchronized String readln() throws IOException {
        if (lines == null) lines = new BufferedReader(new InputStreamReader(System.in));
        return lines.readLine();
    }

    public static String readln(String prompt) throws IOException {
        System.out.print(prompt);
        System.out.flush();
        return readln();
    }

    static RunState currentRun() {
        return run;
    }

    public static void main(String[] args) throws Exception {
        var requests = new FileInputStream(System.getenv("PREJUDGE_REQUESTS"));
        var replies = new PrintStream(System.getenv("PREJUDGE_REPLIES"));
        String[] start = Files.readString(Path.of(args[0], "start")).split("\0");
        var threads = new ThreadGroup("main");
        var properties = System.getProperties();
        var locale = Locale.getDefault();

        replies.print("0 0\n");
        while (requests.read() >= 0) {
            run = new RunState(openStreams());
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            Thread.setDefaultUncaughtExceptionHandler(null);

            var loader = new Loader(Path.of(args[0], "bytecode"), Path.of(start[1]));
            new Thread(threads, () -> start(loader, start[0]), "main").start();
            // A daemon that never ends makes the run time out, and so it is made afresh.
            var alive = new Thread[1];
            while (threads.enumerate(alive) > 0) alive[0].join();
            run.shutDown(0);
            replies.print(run.status() + " 0\n");
        }
    }

    /** A solution may close its streams, so each run gets its own. */
    private static List<Closeable> openStreams() throws IOException {
        var stdin = new FileInputStream("/dev/fd/0");
        var stdout = new FileOutputStream("/dev/fd/1", true);
        var stderr = new FileOutputStream("/dev/fd/2", true);
        in = stdin.getFD();
        out = stdout.getFD();
        err = stderr.getFD();
        lines = null;
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout), true));
        System.setErr(new PrintStream(stderr, true));
        return List.of(stdin, stdout, stderr);
    }

    private static void start(ClassLoader loader, String main) {
        try {
            EntryPoint.call(loader.loadClass(main));
        } catch (Throwable thrown) {
            run.shutDown(1);
        }
    }
}
