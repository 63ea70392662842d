"""All that jsonschema 3.2 needs of importlib_metadata. The real one fails when `sys.path` has an accent in it."""


def version(name):
    # type: (str) -> str
    return "3.2.0"
