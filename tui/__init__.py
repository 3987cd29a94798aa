"""The two faces: the app and the commands."""
