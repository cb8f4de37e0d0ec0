"""The default architecture: tips, whole instruments, names and masks from one small backbone."""
