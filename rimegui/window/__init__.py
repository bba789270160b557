"""The main window, which puts the panels, tabs, menus and dialogs together."""
