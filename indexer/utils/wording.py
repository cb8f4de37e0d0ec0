"""Small pieces of English for messages."""


def counted(number: int, noun: str) -> str:
    """Returns the number with the noun, such as "1 video" or "2,000 videos"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
