"""The iOS and macOS drivers. They have been run only against stand-ins that replay the tools' documented output."""
