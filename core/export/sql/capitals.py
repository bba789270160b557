"""The capital letters beyond A to Z, for the databases whose LOWER may not know them."""

#: Latin with its accents, Greek, Cyrillic, Armenian, Roman numerals and full-width letters. The rest of Unicode would
#: double the list, which a query spells out for each column of text.
_BLOCKS = ((0xC0, 0x24F), (0x370, 0x556), (0x1E00, 0x1EFF), (0x2160, 0x216F), (0xFF21, 0xFF3A))
_LETTERS = [chr(number) for first, last in _BLOCKS for number in range(first, last + 1)]

#: Each with its small letter. That of İ is i, after which Python would put a dot of its own.
CAPITALS = {letter: letter.lower()[0] for letter in _LETTERS if letter.lower() != letter}
#: A glob. It spares other text, such as Chinese, the search of the list for each of its characters.
MAY_HAVE_CAPITALS = "*[" + "".join(f"{chr(first)}-{chr(last)}" for first, last in _BLOCKS) + "]*"
