# Teams, shared widgets and the settings file.

team-blue = Blue
team-red = Red
team-violet = Violet
team-white = White

ui-cycle-button = { $name }: { $value }
ui-other-choice = other
ui-seed-prefix = Seed{" "}
ui-seed-tooltip = Click to type a seed

settings-file-unreadable = The settings could not be read
settings-file-backed-up =
    { $cause }
    It is kept as { $path }. The defaults are in use.
settings-file-not-backed-up =
    { $cause }
    It is left as it is, and changes are not kept. The defaults are in use.
settings-file-unwritable = The settings cannot be kept
