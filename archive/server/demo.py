"""The demo: a fictional bulletin and its news, taken in like any other."""


def add_demo() -> None:
    from archive.demo import add

    add()
