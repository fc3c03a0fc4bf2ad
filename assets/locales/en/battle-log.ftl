# Log lines that only the debug overlay shows. The lines for events are in text.ftl.

battle-log-board-opened = Opened { $name }, { $size }
battle-log-battle-start = The battle stands at tick { $tick }: { $objective }
battle-log-unit-selected = { $unit } at { $coord } is selected
battle-log-hotseat-screen = The screen waits for { $team }
battle-log-load-failed = Not loaded: { $error }
battle-log-load-deferred = { $name } waits, as a battle is under way
