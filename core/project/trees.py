"""The saved form of Ward's tree."""

import numpy as np

from core.engine.tree import Tree
from core.project.archive import Json, Packer, Unpacker, require


def pack_tree(tree: Tree, packer: Packer) -> Json:
    return {
        "pairs": packer.array(tree.pairs.astype(np.uint32)),
        "heights": packer.array(tree.heights),
        "leaves": packer.array(tree.leaves.astype(np.uint16)),
        "pieces": None if tree.pieces is None else packer.array(tree.pieces),
    }


def unpack_tree(saved: Json, rows: int, columns: int, unpacker: Unpacker) -> Tree:
    pairs = unpacker.array(saved["pairs"], np.int64, (None, 2))
    merges = len(pairs)
    leaf_count = merges + 1
    # Every branch but the root is merged once, and only after it was made.
    require(np.array_equal(np.sort(pairs, axis=None), np.arange(2 * merges)))
    require((pairs < leaf_count + np.arange(merges)[:, None]).all())
    heights = unpacker.array(saved["heights"], np.float64, (merges,))
    require((np.diff(heights, prepend=0) >= 0).all())
    leaves = unpacker.positions(saved["leaves"], np.int32, count=rows, below=leaf_count)
    require(np.bincount(leaves, minlength=leaf_count).all())
    pieces = None
    if saved["pieces"] is not None:
        pieces = unpacker.array(saved["pieces"], np.float64, (leaf_count, columns))
    return Tree(pairs=pairs, heights=heights, leaves=leaves, pieces=pieces)
