"""compile.py MODE DIRECTORY BASE: parses the sources that DIRECTORY/paths lists, and runs none.

It writes JSON to DIRECTORY/result. The mode `describe` gives a `Module` of import_graph.rs for each
source, all of which are under BASE. The mode `collect` gives the paths that one source may need,
relative to BASE.
"""
import ast, collections, functools, importlib.util, json, os, sys, warnings
from importlib.machinery import PathFinder

warnings.simplefilter("ignore")
# Building the tree of a long expression recurses deeper than compiling it does.
sys.setrecursionlimit(100_000)
_, mode, output_directory, base = sys.argv
# A file that is named alone often adds a parent or a grandparent to sys.path.
MAX_LEVELS_UP = 2


def read(path):
    with open(path, "rb") as file:
        return file.read()


def parse(path):
    """Returns the file's tree, and whether it compiles. If not, the tree has its one-line imports."""
    try:
        compile(read(path), path, "exec", dont_inherit=True)
        importlib.util.decode_source(read(path))
        return ast.parse(read(path)), True
    except Exception:
        lines = read(path).splitlines() if os.access(path, os.R_OK) else []
        return ast.Module([node for line in lines if b"import" in line for node in parse_line(line)], []), False


def parse_line(line):
    try:
        return ast.parse(line.strip()).body
    except Exception:
        return []


def list_imports(node):
    """The dotted names that one node may import, each after its number of leading dots."""
    if isinstance(node, ast.Import):
        return [(0, alias.name) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [(node.level, f"{node.module}.{alias.name}" if node.module else alias.name) for alias in node.names]
    if isinstance(node, ast.Call) and node.args and is_string(node.args[0]):
        if getattr(node.func, "attr", getattr(node.func, "id", "")) in ("import_module", "__import__"):
            return [(0, node.args[0].value)]
    return []


def is_string(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


@functools.lru_cache(None)
def is_installed(name):
    top = name.partition(".")[0]
    return top in sys.builtin_module_names or PathFinder.find_spec(top, sys.path[1:]) is not None


@functools.lru_cache(None)
def find_files(name, directory):
    """The files that are loaded if the dotted name is imported from the directory."""
    files, search_path = [], [directory]
    for part in name.split("."):
        spec = PathFinder.find_spec(part, search_path)
        if spec is None:
            break
        files += [spec.origin] if spec.has_location else []
        search_path = list(spec.submodule_search_locations or ())
    return files


def resolve_imports(path, tree, ancestors, find_other_directories):
    """Yields each imported file, with the directory that an absolute import finds it from.

    A module is sought beside the importer, in the library, in `ancestors`, and then anywhere else.
    """
    home = os.path.dirname(path)
    for level, name in (found for node in ast.walk(tree) for found in list_imports(node)):
        if level:
            package = os.path.normpath(os.path.join(home, *[".."] * (level - 1)))
            yield from ((file, None) for file in find_files("__init__", package) + find_files(name, package))
            continue
        for directory in [home] if is_installed(name) else [home, *ancestors, *find_other_directories(name.partition(".")[0])]:
            if find_files(name, directory):
                yield from ((file, directory if directory in [home, *ancestors] else None) for file in find_files(name, directory))
                break


def list_ancestors(path):
    parent = os.path.dirname(path)
    return [] if parent == path else [parent, *list_ancestors(parent)]


def describe(paths):
    indices = {path: index for index, path in enumerate(paths)}
    directories = collections.defaultdict(list)
    for entry in dict.fromkeys(entry for path in paths for entry in [path, *list_ancestors(path)] if entry.startswith(base)):
        directories[os.path.splitext(os.path.basename(entry))[0]].append(os.path.dirname(entry))
    base_depth = len(list_ancestors(base))
    for path in paths:
        tree, compiles = parse(path)
        ancestors = list_ancestors(path)[1 : -base_depth]
        resolved = [pair for pair in resolve_imports(path, tree, ancestors, directories.__getitem__) if pair[0] != path]
        top_level = [alias.name for node in tree.body if isinstance(node, ast.Import) for alias in node.names]
        top_level += [node.module for node in tree.body if isinstance(node, ast.ImportFrom) and not node.level]
        tests = [node.test for node in tree.body if isinstance(node, ast.If)]
        yield {
            "imports": sorted({indices[file] for file, _ in resolved if file in indices}),
            "import_depths": sorted({len(list_ancestors(origin)) - base_depth for _, origin in resolved if origin}),
            "library_imports": [name for name in top_level if is_installed(name)],
            "has_relative_import": any(level for node in tree.body for level, _ in list_imports(node)),
            "has_main_guard": any(getattr(node, "id", "") == "__name__" for test in tests for node in ast.walk(test)),
            "compiles": compiles,
        }


def collect(paths):
    home, ancestors = os.path.dirname(paths[0]), list_ancestors(paths[0])
    found, named_directories = set(paths), []
    for directory in ancestors:
        if not find_files("__init__", directory):
            break
        found.update(find_files("__init__", directory))
    search_path = ancestors[: len(found) + MAX_LEVELS_UP]
    # The library's own imports find a neighbour with a library module's name first.
    found.update(file for name in getattr(sys, "stdlib_module_names", ()) for file in find_files(name, home))

    queue = [path for path in found if path.endswith(".py") or path in paths]
    for path in queue:
        tree, _ = parse(path)
        for text in {node.value.lstrip("/") for node in ast.walk(tree) if is_string(node)}:
            # From further up, only a directory is meant: one for sys.path.
            for directory in [os.path.dirname(path), *ancestors[1 : 1 + MAX_LEVELS_UP]]:
                named = os.path.normpath(os.path.join(directory, text))
                is_meant = os.path.isdir(named) or directory == os.path.dirname(path) and os.path.exists(named)
                if is_meant and named not in list_ancestors(path):
                    found.add(named)
                    named_directories += [named] if os.path.isdir(named) else []
                    break
        for file, _ in resolve_imports(path, tree, search_path, lambda _: named_directories):
            queue += [file] if file not in queue else []
    # JSON cannot hold a name that is not UTF-8.
    names = (os.path.relpath(path, base) for path in found.union(queue))
    return [name for name in names if name.encode(errors="replace").decode() == name]


paths = [os.fsdecode(path) for path in read(os.path.join(output_directory, "paths")).split(b"\0")[:-1]]
with open(os.path.join(output_directory, "result"), "w") as result:
    json.dump(list(describe(paths) if mode == "describe" else collect(paths)), result)
