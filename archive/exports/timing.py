"""Times as people and subtitle files write them."""


def clock(seconds: float | None) -> str:
    """Such as "4:05" or "1:04:05"."""
    minutes, second = divmod(int(seconds or 0), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def timestamp(seconds: float, decimal_mark: str) -> str:
    whole, milliseconds = divmod(round(max(seconds, 0) * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{decimal_mark}{milliseconds:03}"
