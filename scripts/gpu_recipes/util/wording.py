"""Counts and sizes as messages give them."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 library" or "1,200 files". `plural` is needed unless it is the noun with an s."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def amount(size: int) -> str:
    """A number of bytes, such as "512 kB" or "1,880 MB". Only nothing at all is "0 kB"."""
    return f"{size / 1e6:,.0f} MB" if size > 999_000 else f"{-(-size // 1000)} kB"
