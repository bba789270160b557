"""Twelve shops in three groups, few enough for every figure in the window to be worked out by hand.

| Group  | Rows | Mean sales | Mean staff | SSE, unscaled |
| ------ | ---- | ---------- | ---------- | ------------- |
| small  | 6    | 1.5        | 1          | 10            |
| middle | 4    | 21.5       | 31         | 8             |
| large  | 2    | 101        | 10         | 0.5           |

With K = 2 the first two join, which adds 6 × 4 / 10 × (20² + 30²) = 3,120 to the SSE.
"""

HEADER = ["Sales", "Staff"]
SMALL = [[0.5, 0], [0.5, 2], [2.5, 0], [2.5, 2], [1.5, 0], [1.5, 2]]
MIDDLE = [[20.5, 30], [20.5, 32], [22.5, 30], [22.5, 32]]
LARGE = [[100.5, 10], [101.5, 10]]
SHOPS = [HEADER, *SMALL, *MIDDLE, *LARGE]
#: One more small shop, whose staff is not known.
SHOPS_WITH_A_BLANK = [*SHOPS, [1.5, ""]]

THREE_NAMES = ["Low Staff, low Sales", "High Staff", "Very high Sales"]
TWO_NAMES = ["Low Sales", "Very high Sales"]
