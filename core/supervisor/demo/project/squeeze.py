"""A small LZ77 compressor, for logs that a device with little memory must unpack."""

OFFSET_BITS = 7  # tune: 6..16
LENGTH_BITS = 3  # tune: 2..9
MIN_MATCH = 6  # tune: 2..12
SEARCH_DEPTH = 1  # tune: 1..64

WINDOW = 1 << OFFSET_BITS
MAX_MATCH = MIN_MATCH + (1 << LENGTH_BITS) - 1


def compress(data: bytes) -> bytes:
    """Each token is a 0 and a byte, or a 1, a distance and a length."""
    bits, places, at = [], {}, 0
    while at < len(data):
        earlier = places.get(data[at : at + MIN_MATCH], [])[-SEARCH_DEPTH:]
        matches = [(_shared(data, start, at), start) for start in earlier if at - start <= WINDOW]
        length, start = max(matches, default=(1, None))
        if start is None:
            bits.append(f"0{data[at]:08b}")
        else:
            bits.append(f"1{at - start - 1:0{OFFSET_BITS}b}{length - MIN_MATCH:0{LENGTH_BITS}b}")
        for passed in range(at, at + length):
            places.setdefault(data[passed : passed + MIN_MATCH], []).append(passed)
        at += length
    stream = "1" + "".join(bits)
    return int(stream, 2).to_bytes((len(stream) + 7) // 8, "big")


def decompress(packed: bytes) -> bytes:
    stream, at, data = f"{int.from_bytes(packed, 'big'):b}", 1, bytearray()
    while at < len(stream):
        if stream[at] == "0":
            data.append(int(stream[at + 1 : at + 9], 2))
            at += 9
            continue
        middle = at + 1 + OFFSET_BITS
        distance = int(stream[at + 1 : middle], 2) + 1
        at = middle + LENGTH_BITS
        for _ in range(int(stream[middle:at], 2) + MIN_MATCH):
            data.append(data[-distance])
    return bytes(data)


def _shared(data: bytes, start: int, at: int) -> int:
    length, most = MIN_MATCH, min(MAX_MATCH, len(data) - at)
    while length < most and data[start + length] == data[at + length]:
        length += 1
    return length
