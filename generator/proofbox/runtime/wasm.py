"""Just enough of WebAssembly's binary format to swap a module's functions, exports and data.

No index changes, so whatever is left alone stays valid.
"""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from io import BytesIO

HEADER = b"\0asm\1\0\0\0"
CUSTOM, TYPES, SIGNATURES, EXPORTS, ELEMENTS, CODE, DATA, DATA_COUNT = 0, 1, 3, 7, 9, 10, 11, 12
FUNCTION = 0  # a kind of export
FUNCTION_TYPE, I32 = b"\x60", b"\x7f"
UNREACHABLE, END, GLOBAL_GET, I32_STORE8, I32_CONST = b"\x00", b"\x0b", b"\x23", b"\x3a", b"\x41"
MEMORY_COPY, MEMORY_FILL = b"\xfc\x0a\0\0", b"\xfc\x0b\0"
TRAP = b"\0" + UNREACHABLE + END  # a function's body, with no locals
# Memory starts as zeros, so a long run of them ends a data segment.
SEGMENT = re.compile(rb"[^\0]+(?:\0{1,255}[^\0]+)*")


@dataclass(frozen=True)
class Export:
    kind: int
    index: int


class Module:
    def __init__(self, binary: bytes) -> None:
        self._sections: dict[int, bytes] = {}
        stream = BytesIO(binary[len(HEADER) :])
        while kind := stream.read(1):
            self._sections[kind[0]] = _read_bytes(stream)
        code, exports = BytesIO(self._sections[CODE]), BytesIO(self._sections[EXPORTS])
        self.functions = [_read_bytes(code) for _ in range(read_number(code))]
        self.exports = {
            _read_bytes(exports).decode(): Export(read_number(exports), read_number(exports))
            for _ in range(read_number(exports))
        }

    @property
    def first_function(self) -> int:
        """The index of `functions[0]`, after those that are imported. The linker makes it first."""
        return self.exports["__wasm_call_ctors"].index

    def add_function(self, parameters: int, results: int, code: bytes) -> int:
        """One that takes and gives so many 32-bit numbers. Returns its index."""
        signature = FUNCTION_TYPE + _sized(I32 * parameters) + _sized(I32 * results)
        self._append(SIGNATURES, unsigned(self._append(TYPES, signature)))
        self.functions.append(b"\0" + code + END)
        return self.first_function + len(self.functions) - 1

    def _append(self, section: int, entry: bytes) -> int:
        count = read_number(entries := BytesIO(self._sections[section]))
        self._sections[section] = unsigned(count + 1) + entries.read() + entry
        return count

    def redirect_pointers(self, functions: Container[int], to: int) -> None:
        """Make the table's entries for these functions call another."""
        start, _, rest = self._sections[ELEMENTS].partition(END)  # one segment, after its offset
        entries = BytesIO(rest)
        old = [read_number(entries) for _ in range(read_number(entries))]
        new = (unsigned(to if function in functions else function) for function in old)
        self._sections[ELEMENTS] = start + END + _vector(new)

    def set_memory(self, image: bytes) -> None:
        """Make every instance start with this memory."""
        segments = [
            b"\0" + I32_CONST + signed(run.start()) + END + _sized(run[0])
            for run in SEGMENT.finditer(image)
        ]
        self._sections[DATA] = _vector(segments)
        self._sections[DATA_COUNT] = unsigned(len(segments))

    def set_note(self, name: str, content: bytes) -> None:
        """Make this the module's one custom section, which scripts can read."""
        self._sections[CUSTOM] = _sized(name.encode()) + content

    def binary(self) -> bytes:
        exports = [
            _sized(name.encode()) + unsigned(export.kind) + unsigned(export.index)
            for name, export in self.exports.items()
        ]
        code = _vector(map(_sized, self.functions))
        sections = self._sections | {EXPORTS: _vector(exports), CODE: code}
        return HEADER + b"".join(bytes([kind]) + _sized(body) for kind, body in sections.items())


def skip_locals(function: BytesIO) -> None:
    for _ in range(read_number(function)):  # each group of locals is a count and a type
        read_number(function)
        function.read(1)


def beginning_with(code: bytes, function: bytes) -> bytes:
    skip_locals(stream := BytesIO(function))
    return function[: stream.tell()] + code + stream.read()


def call(function: int) -> bytes:
    return b"\x10" + unsigned(function)


def marking(function: bytes, base_global: int, offset: int) -> bytes:
    """The function, made to begin by setting the byte at `offset` from that global's address."""
    address = GLOBAL_GET + unsigned(base_global)
    mark = address + I32_CONST + signed(1) + I32_STORE8 + b"\0" + unsigned(offset)
    return beginning_with(mark, function)


def signed(number: int) -> bytes:
    """A number that is not negative, as signed LEB128."""
    return bytes([number]) if number < 64 else bytes([number & 127 | 128]) + signed(number >> 7)


def unsigned(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + unsigned(number >> 7)


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def _vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return unsigned(len(listed)) + b"".join(listed)


def read_number(stream: BytesIO) -> int:
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte & 127 | read_number(stream) << 7


def _read_bytes(stream: BytesIO) -> bytes:
    return stream.read(read_number(stream))
