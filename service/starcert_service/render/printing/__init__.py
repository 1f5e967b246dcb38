"""Books in print. `items.py` says what is shown, `pages.py` how much room it gets, and Typst sets `book.typ`."""
