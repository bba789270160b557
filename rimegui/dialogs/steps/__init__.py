"""The dialogs in which a step is made or edited. `opening.edit_step` opens the right one."""
