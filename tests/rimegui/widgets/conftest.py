from support.own_widgets import light_theme_and_no_widgets_left  # noqa: F401
