"""Principal components."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Matrix, Vector

#: With more rows and more columns than this, a randomised decomposition repays the half second that it takes to import.
LARGEST_EXACT = 200


class PrincipalDirections(NamedTuple):
    #: The singular values, largest first. The square of each is the rows' sum of squares along its direction.
    lengths: Vector
    #: A unit vector in each row.
    directions: Matrix


def principal_directions(centred: Matrix, most: int) -> PrincipalDirections:
    """The directions in which centred rows vary most."""
    if min(centred.shape) > LARGEST_EXACT:
        from sklearn.utils.extmath import randomized_svd

        _, lengths, directions = randomized_svd(centred, most, random_state=0)
    else:
        _, lengths, directions = np.linalg.svd(centred, full_matrices=False)
    return PrincipalDirections(lengths[:most], directions[:most])
