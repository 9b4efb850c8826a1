"""Just enough of WebAssembly's binary format to swap a module's functions, exports and data.

No instruction is decoded and no index changes, so whatever is left alone stays valid.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO

HEADER = b"\0asm\1\0\0\0"
CUSTOM, EXPORTS, CODE, DATA, DATA_COUNT = 0, 7, 10, 11, 12
UNREACHABLE, END, GLOBAL_GET, I32_STORE8, I32_CONST = b"\x00", b"\x0b", b"\x23", b"\x3a", b"\x41"
TRAP = b"\0" + UNREACHABLE + END  # a function's body, with no locals
# Memory starts as zeros, so a long run of them ends a data segment.
SEGMENT = re.compile(rb"[^\0]+(?:\0{1,255}[^\0]+)*")
# A number of three or four bytes: a positive `i32.const`, or the offset of a load or store.
LARGE_NUMBER = re.compile(
    rb"(?<=\x41)[\x80-\xff]{2,3}[\0-\x3f]|(?<=[\x28-\x3e][\0-\3])[\x80-\xff]{2,3}[\0-\x7f]"
)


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
        self.functions = [_read_bytes(code) for _ in range(_read_number(code))]
        self.exports = {
            _read_bytes(exports).decode(): Export(_read_number(exports), _read_number(exports))
            for _ in range(_read_number(exports))
        }

    def set_memory(self, image: bytes) -> None:
        """Make every instance start with this memory."""
        segments = [
            b"\0" + I32_CONST + _signed(run.start()) + END + _sized(run[0])
            for run in SEGMENT.finditer(image)
        ]
        self._sections[DATA] = _vector(segments)
        self._sections[DATA_COUNT] = _unsigned(len(segments))

    def set_note(self, name: str, content: bytes) -> None:
        """Make this the module's one custom section, which scripts can read."""
        self._sections[CUSTOM] = _sized(name.encode()) + content

    def binary(self) -> bytes:
        exports = [
            _sized(name.encode()) + _unsigned(export.kind) + _unsigned(export.index)
            for name, export in self.exports.items()
        ]
        code = _vector(map(_sized, self.functions))
        sections = self._sections | {EXPORTS: _vector(exports), CODE: code}
        return HEADER + b"".join(bytes([kind]) + _sized(body) for kind, body in sections.items())


def marking(function: bytes, base_global: int, offset: int) -> bytes:
    """The function, made to begin by setting the byte at `offset` from that global's address."""
    stream = BytesIO(function)
    for _ in range(_read_number(stream)):  # each group of locals is a count and a type
        _read_number(stream)
        stream.read(1)
    address = GLOBAL_GET + _unsigned(base_global)
    mark = address + I32_CONST + _signed(1) + I32_STORE8 + b"\0" + _unsigned(offset)
    return function[: stream.tell()] + mark + stream.read()


def large_numbers(function: bytes) -> set[int]:
    """The function's constants and offsets from 2**14 to 2**27, and some that only seem so."""
    return {_read_number(BytesIO(digits)) for digits in LARGE_NUMBER.findall(function)}


def _signed(number: int) -> bytes:
    """A number that is not negative, as signed LEB128."""
    return bytes([number]) if number < 64 else bytes([number & 127 | 128]) + _signed(number >> 7)


def _unsigned(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _unsigned(number >> 7)


def _sized(content: bytes) -> bytes:
    return _unsigned(len(content)) + content


def _vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return _unsigned(len(listed)) + b"".join(listed)


def _read_number(stream: BytesIO) -> int:
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte & 127 | _read_number(stream) << 7


def _read_bytes(stream: BytesIO) -> bytes:
    return stream.read(_read_number(stream))
