"""The news index: a Whoosh index for each language group and month, made from the database."""

import warnings

# Whoosh 2.7.4 draws these whenever it is compiled.
for _message in (r'"is" with .*literal', r"invalid escape sequence"):
    warnings.filterwarnings("ignore", _message, module=r".*whoosh")
