# The dialogs that can open on any screen. The reference has a file of its own.

menus-close = Close
menus-keep-playing = Keep playing
menus-new-skirmish = New skirmish
menus-title-screen = Title screen
menus-quit = Quit

## The pause menu

menus-pause-heading = Paused
menus-pause-resume = Resume
menus-pause-rewind = Rewind to your last turn
menus-pause-save = Save…
menus-pause-restart = Restart this battle…
menus-pause-retreat = Retreat…
menus-pause-expedition-saved = The expedition is saved after every step.
menus-pause-load = Load…
menus-pause-maps = Choose a map…
menus-pause-views = Views
menus-pause-settings = Settings
menus-pause-reference = Reference

## Confirmations

menus-restart-heading = Restart this battle?
menus-restart-warning = The new attempt replaces this one in the autosave.
menus-restart-confirm = Restart
menus-save-failed-heading = Your progress is not saved
menus-save-failed-retry = Try again and quit
menus-save-failed-discard = Quit without saving

## Choosing a map

menus-maps-heading = Choose a map
menus-maps-hint = Maps in { $directory } are listed here. You can also drop a file on the window.
menus-maps-open-file = Open a file…
# $size is columns by rows, such as "24x18".
menus-maps-size = { $size } hexes
menus-maps-load-failed = Does not load
menus-open-heading = Open a map
menus-open-filter = Maps

## Saving a battle

menus-save-heading = Save this battle
menus-save-external-files = These files are outside the map's directory, so a save leaves them out:
menus-save-embed-files = Include them, for sharing
menus-save-confirm = Save
menus-save-cancel = Cancel
menus-quick-save-name = Quick save
menus-quick-save-in-expedition = The expedition is saved after every step

## The lists of saves and replays

menus-saves-heading = Saved games
menus-saves-empty = Nothing yet. Battles and expeditions save themselves after every move.
menus-saves-load = Load
menus-saves-delete = Delete
menus-saves-confirm-delete = Really delete
# A strftime pattern.
menus-saves-date-format = %-d %B %Y, %H:%M
menus-replays-heading = Replays
menus-replays-empty = Nothing yet. Every battle that you finish is kept here.
menus-replays-watch = Watch

## Settings

menus-settings-heading = Settings
menus-settings-display-tab = Display
menus-settings-sound-tab = Sound
menus-settings-controls-tab = Controls
menus-settings-on = On
menus-settings-off = Off
menus-settings-percent = { $percent }%
menus-settings-slider-accessible-name = { $label } slider

menus-settings-full-screen = Full screen
menus-settings-vsync = Vertical sync
menus-settings-graphics = Graphics
menus-settings-graphics-automatic = Automatic
menus-settings-graphics-low = Low
menus-settings-graphics-high = High
menus-settings-interface-scale = Interface size
menus-settings-interface-scale-limited = This window has no room for more. A larger one does.
menus-settings-animation-speed = Animation speed
menus-settings-reduced-motion = Reduced motion
menus-settings-palette = Colours
menus-settings-palette-standard = Standard
menus-settings-palette-red-green = Red-green blind
menus-settings-palette-blue-yellow = Blue-yellow blind

menus-settings-music = Music
menus-settings-effects = Effects
menus-settings-ambience = Wind and water

## The controls tab of the settings

menus-controls-restore-defaults = Restore the defaults
menus-controls-hint = Choose a binding to change it.
menus-controls-rebind-prompt = Press the new one. Esc keeps the old one, and Delete clears it.
# $count is at least 2.
menus-controls-conflict-count = { $count } actions share a binding.
menus-controls-conflict = Also: { $action }
menus-controls-action-column = Action
menus-controls-keys-column = Keys and mouse
menus-controls-gamepad-column = Gamepad
menus-controls-unbound = none
