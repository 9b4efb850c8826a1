"""The shipped Pyodide, as packaging tools name it."""

import functools
import json

from proofbox.runtime.node import pyodide_file


@functools.cache
def _info() -> dict[str, str]:
    return dict(json.loads(pyodide_file("pyodide-lock.json").read_bytes())["info"])


def platforms() -> list[str]:
    """The tags of its wheels: the standard one, and the one that came before."""
    return [f"{system}_{_info()['abi_version']}_wasm32" for system in ("pyemscripten", "pyodide")]


def markers() -> dict[str, str]:
    """What a requirement such as `colorama; os_name == "nt"` is tested against."""
    version = _info()["python"]
    return {
        "implementation_name": "cpython",
        "implementation_version": version,
        "os_name": "posix",
        "platform_machine": "wasm32",
        "platform_python_implementation": "CPython",
        "platform_system": "Emscripten",
        "python_full_version": version,
        "python_version": version.rpartition(".")[0],
        "sys_platform": "emscripten",
    }
