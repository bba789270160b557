from support.drawings import BLUE, GREEN, ORANGE, PINK, SKY

from rimegui.widgets.marks import GREY_CIRCLE, cluster_colour, mark_pixmap


def picture_of(cluster):
    return mark_pixmap(cluster, radius=10, pixel_ratio=1.0).toImage()


def outline_of(cluster):
    picture = picture_of(cluster)
    return [picture.pixelColor(x, y).alpha() > 127 for x in range(picture.width()) for y in range(picture.height())]


def test_the_first_clusters_have_the_colour_blind_safe_colours():
    assert [cluster_colour(cluster).name() for cluster in range(5)] == [BLUE, ORANGE, GREEN, PINK, SKY]


def test_no_two_of_the_first_seventy_clusters_look_alike():
    pictures = [picture_of(cluster) for cluster in range(70)]

    assert len({bytes(picture.constBits()) for picture in pictures}) == 70


def test_the_first_seven_clusters_can_be_told_apart_without_colour():
    assert len({tuple(outline_of(cluster)) for cluster in range(7)}) == 7


def test_a_row_without_a_cluster_is_a_grey_circle():
    assert cluster_colour(GREY_CIRCLE).saturation() == 0
    assert outline_of(GREY_CIRCLE) == outline_of(0)


def test_a_mark_has_twice_the_pixels_at_twice_the_scaling():
    mark = mark_pixmap(0, radius=4, pixel_ratio=2.0)

    assert mark.width() == 24
    assert mark.deviceIndependentSize().width() == 12
