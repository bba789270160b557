"""Principal components."""

import numpy as np

from core.base.arrays import Matrix, Vector

#: With more rows and more columns than this, a randomised decomposition repays the half second that it takes to import.
LARGEST_EXACT = 200


def principal_directions(centred: Matrix, most: int) -> tuple[Vector, Matrix]:
    """The leading singular values and directions of centred rows."""
    if min(centred.shape) > LARGEST_EXACT:
        from sklearn.utils.extmath import randomized_svd

        _, lengths, directions = randomized_svd(centred, most, random_state=0)
    else:
        _, lengths, directions = np.linalg.svd(centred, full_matrices=False)
    return lengths[:most], directions[:most]
