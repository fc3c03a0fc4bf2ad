# The panels that several screens share.

hud-next-floor = Show the next storey

## The alert dialog

hud-alert-dismiss = All right
hud-alert-load-save = Go on from the last save
hud-alert-decline = Not now

## The clock in the top bar. $light is one of the first three messages.

hud-clock-day = Day
hud-clock-twilight = Twilight
hud-clock-night = Night
hud-clock-sight-range =
    { $range ->
        [one] { $light }. Units see { $range } hex.
       *[other] { $light }. Units see { $range } hexes.
    }
hud-clock-no-fog = { $light }. Nobody is hidden.
hud-clock-end-time = Ends at { $time }

## The rows of the controls panel

hud-controls-choose = Choose
hud-controls-cursor = Cursor
hud-controls-next-target = Next target
hud-controls-abilities = Abilities
hud-controls-end-turn = End the turn
hud-controls-undo = Undo
hud-controls-pan = Pan
hud-controls-orbit = Orbit, tilt
hud-controls-drag-orbit = Drag to orbit
hud-controls-zoom = Zoom
hud-controls-focus = Find the unit
hud-controls-debug-overlay = Debug overlay

## Loading a map or a save

hud-load-progress = { $stage }…
hud-load-save-failed = The save did not load
hud-load-map-failed = The map did not load
hud-load-map-failed-hint = The last good map stays. Mend the file and save it, and it loads by itself.
hud-load-dismiss = Dismiss
hud-load-changed = { $name } has changed
hud-load-ready = { $name } is ready
hud-load-leaves-battle = Opening it leaves the battle in progress.
hud-load-leaves-saved-battle = Opening it leaves the battle in progress, which stays among your saves.
hud-load-open = Open it
hud-load-keep-playing = Keep playing

## Toasts

hud-toast-reloaded = Reloaded
hud-toast-scored = { $team } holds the gold ground, and scores
hud-toast-tied = A tie on the gold ground: no point
hud-toast-ambushed = Ambush! The { $unit } ran into a hidden { $enemy }
hud-toast-escaped = The { $unit } has escaped

## The map view panel

hud-views-heading = Views
hud-views-split = Split
hud-views-blend = Blend
hud-views-smooth = Smooth
hud-views-close = Close
