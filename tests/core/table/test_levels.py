"""Other ways to write a known level."""

from core.table.levels import synonyms


def test_a_label_stands_for_its_code_unless_several_codes_share_it():
    labels = {"1": "Cold", "2": "Mild", "3": "Mild", "4": "Hot"}

    assert synonyms(list(labels), labels) == {"cold": "1", "hot": "4"}


def test_words_for_yes_follow_the_labels_and_digits_are_left_to_be_codes():
    found = synonyms(["1", "2"], {"1": "No", "2": "Yes"})

    assert (found["true"], found["false"]) == ("2", "1")
    assert {"0", "1"}.isdisjoint(found)


def test_a_category_with_a_third_level_has_no_words_for_yes():
    assert synonyms(["Yes", "No", "Maybe"], {}) == {}
