"""Makes each file that tables.py seals read its tables. What it misses is not dropped."""

import ctypes
import itertools
import unicodedata
from collections import deque

CODECS = "gb18030 gbk big5hkscs cp950 cp932 euc_jp euc_jis_2004 cp949 iso2022_kr"
CHARSETS = b"eucjp gb18030 big5 euckr"
TEXT = "".join(map(chr, itertools.chain(range(0x32400), range(0xE0000, 0xE0200))))
PAIRS = [bytes(pair) for pair in itertools.product(range(0x81, 0xFF), range(0x40, 0xFF))]

for codec in CODECS.split():
    TEXT.encode(codec, "ignore").decode(codec, "ignore")
    b"\n".join(PAIRS).decode(codec, "ignore")
    b"\n\x8f".join(PAIRS).decode(codec, "ignore")

for database in unicodedata, unicodedata.ucd_3_2_0:
    deque(map(database.category, TEXT), 0)
    database.normalize("NFKD", TEXT)
deque(map(unicodedata.lookup, filter(None, map(unicodedata.name, TEXT, itertools.repeat("")))), 0)

libc = ctypes.CDLL(None)


def convert(source: bytes, from_charset: bytes, to_charset: bytes) -> None:
    converter = libc.iconv_open(to_charset, from_charset)
    given, room = ctypes.c_buffer(source), ctypes.c_buffer(2 * len(source))
    # What iconv takes the addresses of: where to read, how much, where to write, and how much.
    state = (ctypes.c_int * 4)(ctypes.addressof(given), len(source), 0, 0)
    while state[1] > 0:
        state[2:] = [ctypes.addressof(room), len(room)]
        libc.iconv(converter, *(ctypes.addressof(state) + 4 * place for place in range(4)))
        state[:2] = [state[0] + 2, state[1] - 2]  # past a pair that stands for nothing


for charset in CHARSETS.split():
    convert(b"".join(PAIRS), charset, b"utf-8")
convert(TEXT[:0xD800].encode("utf-16le"), b"utf-16le", b"eucjp")
