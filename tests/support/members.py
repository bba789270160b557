"""A table of two clusters that is small enough to work out by hand.

| Cluster | Rows | Spend                              | Mean spend | Mean visits | Mean age | In a store |
| ------- | ---- | ---------------------------------- | ---------- | ----------- | -------- | ---------- |
| 1       | 9    | 10, 11, 12, 14, 15, 17, 20, 22, 23 | 16         | 3           | 50       | 7          |
| 2       | 5    | 60, 70, 72, 80, 98                 | 76         | 8           | 30       | 1          |

Bo has no spend, and is left out. That row comes early, so that later rows have other places in the matrix.
"""

from support.tables import inspection_of

MEMBERS = [
    ["Name", "Spend", "Visits", "Age", "Channel"],
    ["Al", 72, 9, 28, "Web"],
    ["Bo", "", 4, 44, "Web"],
    ["Cy", 15, 5, 46, "Store"],
    ["Di", 10, 1, 54, "Store"],
    ["Ed", 98, 10, 32, "Web"],
    ["Flo", 23, 5, 50, "Web"],
    ["Gus", 12, 3, 41, "Store"],
    ["Hal", 60, 6, 25, "Store"],
    ["Ida", 20, 2, 59, "Store"],
    ["Jo", 11, 2, 48, "Web"],
    ["Kim", 80, 7, 35, "Web"],
    ["Lu", 17, 1, 52, "Store"],
    ["Max", 14, 4, 43, "Store"],
    ["Ned", 70, 8, 30, "Web"],
    ["Oz", 22, 4, 57, "Store"],
]
#: The members of each cluster, in the table's order.
FIRST = ["Cy", "Di", "Flo", "Gus", "Ida", "Jo", "Lu", "Max", "Oz"]
SECOND = ["Al", "Ed", "Hal", "Kim", "Ned"]


def values(column, names):
    place = MEMBERS[0].index(column)
    return [row[place] for row in MEMBERS[1:] if row[0] in names]


def members():
    """The inspection, and a recipe that clusters on Spend and Visits as they are."""
    inspection = inspection_of(MEMBERS)
    recipe = inspection.recipe.with_columns(["Spend", "Visits"], role="use")
    recipe = recipe.with_columns(["Age", "Channel"], role="describe")
    recipe = recipe.with_columns(["Name"], role="ignore")
    return inspection, recipe.with_settings(k=2, scale="none", blanks="drop")
