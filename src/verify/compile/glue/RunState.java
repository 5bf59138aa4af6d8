package prejudge;

import java.io.*;
import java.util.*;

/**
 * One warm run's stand-in for {@link Runtime}: it ends the run, and not the JVM. {@link Loader} writes
 * this class's name over Runtime's, so the two must be of one length.
 */
public class RunState {
    private final List<Closeable> streams;
    private final List<Thread> hooks = new ArrayList<>();
    private Integer status;

    RunState(List<Closeable> streams) {
        this.streams = streams;
    }

    public static RunState getRuntime() { return Launcher.currentRun(); }
    public int availableProcessors() { return Runtime.getRuntime().availableProcessors(); }
    public long freeMemory() { return Runtime.getRuntime().freeMemory(); }
    public long maxMemory() { return Runtime.getRuntime().maxMemory(); }
    public long totalMemory() { return Runtime.getRuntime().totalMemory(); }
    public void gc() {}
    public synchronized void addShutdownHook(Thread hook) { hooks.add(hook); }
    public synchronized boolean removeShutdownHook(Thread hook) { return hooks.remove(hook); }

    public void exit(int status) {
        shutDown(status);
        // It must not return. Whatever a finally block prints now is lost, as it should be.
        throw new Error("exit");
    }

    public synchronized void halt(int status) {
        hooks.clear();
        exit(status);
    }

    /** Runs the shutdown hooks and closes the streams. Only the first call counts. */
    synchronized void shutDown(int status) {
        if (this.status != null) return;
        this.status = status;
        try {
            for (Thread hook : hooks) hook.start();
            for (Thread hook : hooks) hook.join();
            for (Closeable stream : streams) stream.close();
        } catch (InterruptedException | IOException trouble) {
            this.status = 1;
        }
    }

    synchronized int status() {
        return status;
    }
}
