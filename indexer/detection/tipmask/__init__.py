"""The default architecture: tips, whole instruments, types and masks from one small backbone."""
