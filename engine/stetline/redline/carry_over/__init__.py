"""Copies in what deleted text needs: its styles, lists, pictures and bookmarks."""
