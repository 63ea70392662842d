"""Run by Jython: copy a tree, replacing each source file with its compiled class. A syntax error fails the build."""

import os
import py_compile
import shutil
import sys


def main(sources, target):
    # type: (str, str) -> None
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(sources, target)
    for folder, _, names in os.walk(target):
        for path in [os.path.join(folder, name) for name in names if name.endswith(".py")]:
            py_compile.compile(path, path[:-3] + "$py.class", os.path.relpath(path, target), doraise=True)
            os.remove(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
