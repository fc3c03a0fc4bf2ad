# The panels of a battle and of a replay.
#
# $device is "mouse" or "other". $binding is a key or button with a leading space, such as
# " (Space)", and is empty if the action has none.

## Turn prompt

battle-ui-prompt-deploy = { $device ->
    [mouse] Place your squad. Click a unit, then a blue tile.
   *[other] Place your squad. Choose a unit, then a blue tile.
}
battle-ui-prompt-hidden-turn = Someone moves, out of sight…
battle-ui-prompt-other-turn = { $device ->
    [mouse] { $unit }'s turn. Click to skip.
   *[other] { $unit }'s turn. Choose to skip.
}
battle-ui-prompt-inactive-unit = That unit has to wait: it is the turn of the one under the gold arrow.
battle-ui-prompt-ability-target = { $device ->
    [mouse] Click a marked target, or choose { $ability } again to put it away.
   *[other] Choose a marked target, or choose { $ability } again to put it away.
}
battle-ui-prompt-ability-no-target = No target from here, or choose { $ability } again to put it away.
battle-ui-prompt-engaged = Nobody can shoot with an enemy at their elbow, so step away first.
battle-ui-prompt-engaged-moved = Nobody can shoot with an enemy at their elbow, so end the turn{ $binding }.
battle-ui-prompt-move = { $device ->
    [mouse] Your { $unit }'s turn. Click a blue tile to move.
   *[other] Your { $unit }'s turn. Choose a blue tile to move.
}
battle-ui-prompt-move-or-attack = { $device ->
    [mouse] Click a blue tile to move, or a marked enemy to attack.
   *[other] Choose a blue tile to move, or a marked enemy to attack.
}
battle-ui-prompt-move-or-end = { $device ->
    [mouse] Click a blue tile to move, or end the turn{ $binding }.
   *[other] Choose a blue tile to move, or end the turn{ $binding }.
}
battle-ui-prompt-attack-or-end = { $device ->
    [mouse] Click a marked enemy to attack, or end the turn{ $binding }.
   *[other] Choose a marked enemy to attack, or end the turn{ $binding }.
}
battle-ui-prompt-nothing-in-range = Nothing is in range, so end the turn{ $binding }.
battle-ui-prompt-ability-or-end = Choose an ability, or end the turn{ $binding }.

## Action bar and turn buttons

battle-ui-ability-supply-count = ×{ $count }
battle-ui-ability-uses-supply = Takes one of the { $count } supplies that this unit has left.
battle-ui-rewind = Rewind
battle-ui-rewind-tooltip = Go back to the start of your last turn: as often as you like
battle-ui-rewind-limited = Rewind ×{ $count }
battle-ui-rewind-limited-tooltip = Go back to the start of your last turn: { $count } left
battle-ui-undo = Undo
battle-ui-undo-tooltip = Take that back, for free
battle-ui-begin = Begin
battle-ui-begin-tooltip = Your squad is where you want it
battle-ui-end-turn = End turn
battle-ui-end-turn-tooltip = A unit that does less gets its next turn sooner
battle-ui-not-your-turn = Wait for your turn

## Tooltip and forecast

battle-ui-tooltip-threat-range = Stripes: where it can strike next
battle-ui-tooltip-out-of-sight = Out of sight
battle-ui-forecast-move = Move
battle-ui-forecast-move-cost = costs { $cost } of { $budget }
battle-ui-forecast-deploy = Place the { $unit } here
battle-ui-forecast-ability-on-unit = { $ability }: { $target }
battle-ui-forecast-delay = { $ticks ->
    [one] Lands in { $ticks } tick. If nobody moves:
   *[other] Lands in { $ticks } ticks. If nobody moves:
}
battle-ui-forecast-swap = The two trade places
battle-ui-forecast-light = { $radius ->
    [one] Lights { $radius } hex around it
   *[other] Lights { $radius } hexes around it
}
battle-ui-forecast-escape = It escapes
battle-ui-forecast-no-hit = Nobody is hit
battle-ui-forecast-defeated = defeated
battle-ui-forecast-health = { $before } → { $after }
battle-ui-forecast-dodge-footnote = {"*"} Can move away before it lands
battle-ui-forecast-targets = { $count ->
    [one] { $count } enemy in range from here
   *[other] { $count } enemies in range from here
}
battle-ui-forecast-avoidable-hit = { $lethality ->
    [fatal] { $ability } lands here for { $damage } (fatal), unless you move off
   *[survivable] { $ability } lands here for { $damage }, unless you move off
}
battle-ui-forecast-unavoidable-hit = { $lethality ->
    [fatal] { $ability } lands here for { $damage } (fatal), before you can move
   *[survivable] { $ability } lands here for { $damage }, before you can move
}
battle-ui-forecast-threats = { $count ->
    [one] { $count } enemy
   *[other] { $count } enemies
} could then hit you for { $lethality ->
    [fatal] { $damage }: fatal
    [combined] { $damage }: fatal, together
   *[survivable] { $damage }
}
battle-ui-forecast-fog = It runs into fog, where something unseen may change it
battle-ui-damage-base = Damage
battle-ui-damage-height = From above
battle-ui-damage-uphill = Uphill
battle-ui-damage-momentum = Momentum
battle-ui-damage-flank = Flanked
battle-ui-damage-wading = Wading
battle-ui-damage-cover = Cover

## Timeline

battle-ui-timeline-turn = { $ticks ->
    [one] { $unit }, in { $ticks } tick
   *[other] { $unit }, in { $ticks } ticks
}
battle-ui-timeline-delayed-attack = { $ticks ->
    [one] The { $unit }'s { $ability } lands on the orange rings, in { $ticks } tick
   *[other] The { $unit }'s { $ability } lands on the orange rings, in { $ticks } ticks
}
battle-ui-timeline-scoring = { $ticks ->
    [one] The side with more units on the gold ground scores, in { $ticks } tick
   *[other] The side with more units on the gold ground scores, in { $ticks } ticks
}
battle-ui-timeline-deadline = { $ticks ->
    [one] Time runs out, in { $ticks } tick
   *[other] Time runs out, in { $ticks } ticks
}
battle-ui-timeline-again = again
battle-ui-timeline-hidden-count = { $count } more
battle-ui-timeline-hidden-tooltip = Enemies out of sight. You do not know when they act.

## Other panels and labels

battle-ui-delayed-attack-label = { $ticks ->
    [one] { $ability } in { $ticks } tick
   *[other] { $ability } in { $ticks } ticks
}
battle-ui-generated-map-title = Seed { $seed } · { $name }
battle-ui-warning-count = Notes in the debug overlay{ $binding }: { $count }
battle-ui-escape-count = { $escaped } of { $required } escaped
battle-ui-team-points = { $team } { $points }
battle-ui-unit-health = { $health } / { $max }
battle-ui-unit-tile-and-supplies = { $tile } · Supplies: { $supplies }
battle-ui-log-empty = No blow has been struck yet.
battle-ui-minimap = Minimap

## Hotseat screen

battle-ui-hotseat-heading = { $team }'s turn
battle-ui-hotseat-instruction = Everyone else looks away.
battle-ui-hotseat-ready = I am ready

## Replay bar

battle-ui-replay-play = Play
battle-ui-replay-pause = Pause
battle-ui-replay-step-back = One step back
battle-ui-replay-step-forward = One step on
battle-ui-replay-position = Step { $step } of { $last }

## Result dialog

battle-ui-result-victory = Victory
battle-ui-result-defeat = Defeat
battle-ui-result-draw = Draw
battle-ui-result-eliminated = You have no units left. The other sides fight on.
battle-ui-result-side = Lost { $lost } of { $total } · Points: { $points }
battle-ui-result-continue = Go on
battle-ui-result-back-to-editor = Back to the editor
battle-ui-result-next-lesson = Next lesson
battle-ui-result-first-skirmish = On to a real battle
battle-ui-result-restart = Play again
battle-ui-result-rewind = Rewind to your last turn
battle-ui-result-spectate = Watch the rest
battle-ui-result-watch-replay = Watch the replay
