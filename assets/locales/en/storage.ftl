# Loading, saving, and requests to the match's host.

load-copy = You are playing a copy
load-copy-battle = This battle is open in another copy of the game. You continue in a new save, so that neither overwrites the other.
load-copy-expedition = This expedition is open in another copy of the game. You continue in a new save, so that neither overwrites the other.
load-files-missing = The map does not look as it did
load-no-battle = No battle can be fought here: { $cause }
load-watch-failed = The map will not reload when its file changes: { $cause }

match-not-in-lesson = Follow the white arrow for now. You will soon play freely.

save-autosave = Autosave
save-done = Saved as { $name }
save-failed = Saving has failed
save-failed-details =
    { $cause }

    What was saved before is safe. You can play on: the game tries again after each move, and before it quits.
save-in-use = The save is in use
save-not-deleted = The save was not deleted, because { $cause }.
save-world-done = Saved among your maps as { $name }


crash-heading = Highground crashed last time
crash-details = We are sorry. A report for the game's makers is in { $path }. It has been sent nowhere.
crash-replay-name = Before the crash
