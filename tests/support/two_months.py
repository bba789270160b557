"""A shop's customers in two months, of whom it is plain who changed.

| ID | January | February |
| --- | --- | --- |
| 001, 002, 003 | small | small |
| 004 | small | large |
| 005 | small | gone |
| 006, 007 | large | large |
| 008 | large | small |
| 009 | | new, and large |

February's file has lost the leading zeros, and is in another order.
"""

HEADER = ["Customer ID", "Town", "Spend"]
JANUARY = [
    HEADER,
    ["001", "Ely", 10],
    ["002", "Ely", 11],
    ["003", "Rye", 12],
    ["004", "=Ely", 13],
    ["005", "Ely", 14],
    ["006", "Rye", 100],
    ["007", "Rye", 110],
    ["008", "Ely", 120],
]
FEBRUARY = [
    HEADER,
    [9, "Rye", 130],
    [8, "Ely", 20],
    [7, "Rye", 111],
    [6, "Rye", 101],
    [4, "=Ely", 90],
    [3, "Rye", 12],
    [2, "Ely", 10],
    [1, "Ely", 10],
]
ADDED = ["Cluster before", "Cluster name before", "Cluster after", "Cluster name after", "Change"]
