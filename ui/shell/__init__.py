"""The frame around the pages: the main window, its menus, tabs, sidebar and dialogs."""
