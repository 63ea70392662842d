"""Run by Jython: copy a tree, replacing each source file with its compiled class. A syntax error fails the build."""

import hashlib
import os
import py_compile
import shutil
import sys


def compiled(path, name, cache):
    # type: (str, str, str) -> str
    """Jython compiles slowly, so each class is kept under a digest of all that it depends on."""
    with open(path, "rb") as source:
        kept = os.path.join(cache, hashlib.sha256((sys.version + name).encode("utf-8") + source.read()).hexdigest())
    if not os.path.exists(kept):
        py_compile.compile(path, kept + ".part", name, doraise=True)
        os.rename(kept + ".part", kept)
    return kept


def main(sources, target, cache):
    # type: (str, str, str) -> None
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(sources, target)
    for folder, _, names in os.walk(target):
        for path in [os.path.join(folder, name) for name in names if name.endswith(".py")]:
            shutil.copyfile(compiled(path, os.path.relpath(path, target), cache), path[:-3] + "$py.class")
            os.remove(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
