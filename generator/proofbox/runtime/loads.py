"""Making a module's functions report each read of memory, which takes decoding their code."""

from collections.abc import Iterable
from io import BytesIO

from proofbox.runtime.wasm import (
    I32_CONST,
    MEMORY_COPY,
    Module,
    call,
    read_number,
    signed,
    skip_locals,
)

BR_TABLE, TYPED_SELECT, PREFIX = 0x0E, 0x1C, 0xFC
LOAD_WIDTHS = dict(zip(range(0x28, 0x36), (4, 8, 4, 8, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4), strict=True))
FLOAT_WIDTHS = {0x43: 4, 0x44: 8}
# How many numbers follow each other opcode. One that is missing here stops the build.
NUMBERS = {
    **dict.fromkeys([0, 1, 5, 0x0A, 0x0B, 0x0F, 0x19, 0x1A, 0x1B, *range(0x45, 0xC5), 0xD1], 0),
    **dict.fromkeys([2, 3, 4, 6, 7, 8, 9, 0x0C, 0x0D, 0x10, 0x12, 0x18, *range(0x20, 0x27)], 1),
    **dict.fromkeys([*range(0x3F, 0x43), 0xD0, 0xD2], 1),
    **dict.fromkeys([0x11, 0x13, *range(0x36, 0x3F)], 2),
}
NUMBERS_AFTER_PREFIX = (0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1, 2, 1, 2, 1, 1, 1)


def watch_loads(module: Module, functions: Iterable[int], watcher: bytes) -> None:
    """Before each read they run `watcher`, with the address in local 0 and the size in local 1."""
    # local.get 0, local.get 2, i32.add, local.set 0; the watcher; local.get 0, local.get 2, i32.sub
    load = module.add_function(3, 1, b"\x20\0\x20\2\x6a\x21\0" + watcher + b"\x20\0\x20\2\x6b")
    # The destination, the watched source and the size.
    arguments = b"\x20\0\x20\1\x20\2" + I32_CONST + b"\0" + call(load) + b"\x20\2"
    copy = module.add_function(3, 0, arguments + MEMORY_COPY)
    for index in functions:
        module.functions[index] = _watched(module.functions[index], load, copy)


def _watched(function: bytes, load: int, copy: int) -> bytes:
    stream, parts, taken = BytesIO(function), [], 0
    skip_locals(stream)
    while (start := stream.tell()) < len(function):
        opcode = stream.read(1)[0]
        if opcode in LOAD_WIDTHS:
            _, offset = read_number(stream), read_number(stream)
            sizes = I32_CONST + signed(LOAD_WIDTHS[opcode]) + I32_CONST + signed(offset)
            parts += [function[taken:start], sizes, call(load)]
            taken = start
        else:
            _skip_operands(opcode, stream)
            if function.startswith(MEMORY_COPY, start):
                parts += [function[taken:start], call(copy)]
                taken = stream.tell()
    return b"".join([*parts, function[taken:]])


def _skip_operands(opcode: int, stream: BytesIO) -> None:
    if opcode in FLOAT_WIDTHS:
        stream.read(FLOAT_WIDTHS[opcode])
        return
    if opcode in (BR_TABLE, TYPED_SELECT):
        count = read_number(stream) + (opcode == BR_TABLE)
    else:
        count = NUMBERS_AFTER_PREFIX[read_number(stream)] if opcode == PREFIX else NUMBERS[opcode]
    for _ in range(count):
        read_number(stream)
