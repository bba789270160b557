"""What is said of near-copies: that they share a weight, or that they do not and so count several times."""

from collections.abc import Sequence
from functools import partial

from core.base.notices import Fix, Notice
from core.base.text import Text
from core.prepare.copies.finding import with_copy_groups
from core.prepare.recipe import Recipe
from core.prepare.titles import Titles

#: Near-copies that together weigh less than this count about once.
WEIGHT_OF_COPIES = 1.5

Groups = Sequence[Sequence[str]]


def copy_notices(groups: Groups, recipe: Recipe, titles: Titles) -> list[Notice]:
    """`groups` are those that were found in the table, each with its most telling column first."""
    preparation = recipe.preparation
    used = [[name for name in group if name in preparation.columns] for group in groups]
    sharing = {name for names in preparation.sharing for name in names}
    notices = []
    if shared := [names for group in used if (names := [name for name in group if name in sharing])]:
        notices.append(_about_sharing(shared, titles))
    outvoting = [
        names
        for names in used
        if 1 < len(names) < len(preparation.columns) and sharing.isdisjoint(names)
        if sum(preparation.weights[name] for name in names) >= WEIGHT_OF_COPIES
        # Weights that were typed are meant.
        if sum(preparation.weights[name] == 1 for name in names) > 1
    ]
    if outvoting:
        notices.append(_about_outvoting(outvoting, recipe, titles))
    return notices


def _about_sharing(groups: Groups, titles: Titles) -> Notice:
    if len(groups) == 1:
        text = Text(
            "{names} say nearly the same, so together they count as one column.", names=titles.quoted(groups[0])
        )
    else:
        text = Text(
            "{names} each have near-copies, with which they count as one column: {n:,} columns count as {groups:,}.",
            names=titles.quoted([names[0] for names in groups]),
            n=sum(map(len, groups)),
            groups=len(groups),
        )
    fix = Fix(Text("Count each in full"), partial(Recipe.with_settings, copies="keep"))
    return Notice(text, fix=fix, public=text)


def _about_outvoting(groups: Groups, recipe: Recipe, titles: Titles) -> Notice:
    firsts = titles.quoted([names[0] for names in groups])
    if len(groups) == 1:
        text = Text(
            "{names} say nearly the same, so the same thing counts {n:,} times.",
            names=titles.quoted(groups[0]),
            n=len(groups[0]),
        )
    else:
        text = Text("{names} each have near-copies, so the same things count several times.", names=firsts)
    if recipe.preparation.column_scale == "auto":
        fix = Fix(Text("Share one weight"), partial(_sharing, groups=groups))
    else:
        copies = [name for names in groups for name in names[1:]]
        fix = Fix(Text("Use only {names}", names=firsts), partial(Recipe.with_columns, names=copies, role="describe"))
    is_chosen = recipe.preparation.copies == "keep" and recipe.preparation.column_scale == "auto"
    return Notice(text, warning=not is_chosen, fix=fix, public=text)


def _sharing(recipe: Recipe, groups: Groups) -> Recipe:
    """A project of version 0.1.0 knows of no groups."""
    if all(recipe.columns[name].copy_group is not None for names in groups for name in names):
        return recipe.with_settings(copies="share")
    return with_copy_groups(recipe, groups).with_settings(copies="share")
