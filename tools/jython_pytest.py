"""Run by Jython: pytest, with `ssl` blocked as it is on a server."""

import sys

sys.dont_write_bytecode = True
sys.path.append("tests/agent")  # For the helpers that its folders share.
sys.modules["ssl"] = None  # type: ignore[assignment]

if __name__ == "__main__":
    import pytest

    sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", "--confcutdir=tests/agent"] + sys.argv[1:]))
