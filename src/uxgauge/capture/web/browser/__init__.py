"""Starting, attaching and ending the browser; its protocol; the local server; offline mode and the write guard."""
