"""The app's pages and dialogs, each beside its stylesheet."""
