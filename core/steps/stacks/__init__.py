"""The parts of `stacking`. A piece is one file's share of a stacked column.

| Module | Job |
| --- | --- |
| `pieces` | A piece, and the pieces of a column once they agree |
| `part_names`, `column_names` | What each file is called, and which of their columns are the same |
| `settling`, `numbers`, `dates` | The kind of a whole column, and each piece's values in the light of the others |
| `joining` | One column out of its pieces |
| `overlaps` | Lines that several files have |
| `file_notices` | What reading each file had to say |
"""
