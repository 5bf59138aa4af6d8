"""start.py MAIN MODULE [PRELOAD]...: for each request, forks a run of `python MAIN`.

If MODULE is not empty, the run is that of `python -m MODULE`. The keeper names two pipes.

This imports only what is built into the interpreter, so MAIN has no module that it did not ask for.
"""
import gc, posix as system, sys
from _frozen_importlib_external import PathFinder

_, main_path, module_name, *preloads = sys.argv
sys.argv = [main_path]
sys.path[0] = working_directory = system.getcwd()
if not module_name:
    system.chdir("./" + main_path.rpartition("/")[0])
    sys.path[0] = system.getcwd()
    system.chdir(working_directory)
main_path = working_directory + "/" + main_path

with open(main_path, "rb") as file:
    code = compile(file.read(), main_path, "exec", dont_inherit=True)
main = sys.modules["__main__"] = type(sys)("__main__")
vars(main).update(__file__=main_path, __package__=module_name.rpartition(".")[0] or None, __builtins__=sys.modules["builtins"])


def flush():
    for stream in sys.stdout, sys.stderr:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def run_forked():
    """Runs the solution, and then the steps of the interpreter's exit that a solution can notice."""
    status = None
    try:
        exec(code, vars(main))
    except SystemExit as ending:
        status = ending.code
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
    flush()
    # A replaced stream may use the solution's globals, so it is released while they exist.
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    # CPython closes the files that are still open, and PyPy does not.
    if sys.implementation.name == "cpython":
        vars(main).clear()
        gc.collect()
    try:
        flush()
    except (OSError, ValueError):
        pass  # The solution has detached or closed the original stream.
    system._exit(0 if status is None else status)


requests = system.open(system.environ[b"PREJUDGE_REQUESTS"], system.O_RDONLY)
replies = system.open(system.environ[b"PREJUDGE_REPLIES"], system.O_WRONLY)
# Imports can take longer than all the rest of a run.
for module in preloads:
    if not PathFinder.find_spec(module.partition(".")[0], sys.path[:1]):
        __import__(module)
if sys.implementation.name == "cpython":
    gc.freeze()

system.write(replies, b"0 0\n")
while system.read(requests, 1):
    child = system.fork()
    if child == 0:
        try:
            run_forked()
        finally:
            system._exit(1)
    _, status, usage = system.wait4(child, 0)
    system.write(replies, b"%d %d\n" % (status, usage.ru_maxrss))
