# Text that several screens share.

## Units, abilities and tiles

text-unit-name = { $team } { $name }
text-range-adjacent = adjacent
text-range-exact = range { $range }
text-range-interval = range { $min } to { $max }
text-ability-summary = { $name }: { $range }
text-attack-summary = { $name }: { $damage } damage, { $range }
text-movement-walking = Move { $movement } · Climb { $climb } · Speed { $speed }
text-movement-swimming = Move { $movement } · Swim { $swim } · Climb { $climb } · Speed { $speed }
text-movement-flying = Move { $movement } · Flies · Speed { $speed }
text-tile-shallow-water = Shallow water
text-tile-deep-water = Deep water
text-tile-summary = { $name }, height { $height }
text-tile-summary-with-cover = { $name }, height { $height }, cover

## Damage sources

text-damage-bottomless-fall = Falls into the depths
text-damage-fall = { $steps ->
    [one] Falls { $steps } step
   *[other] Falls { $steps } steps
}
text-damage-fall-into-water = { $steps ->
    [one] Falls { $steps } step into water
   *[other] Falls { $steps } steps into water
}
text-damage-collision = Collision
text-damage-landed-on = Landed on
text-damage-deep-water = Deep water
text-damage-stranded = Nowhere to stand

## Terrain changes

text-terrain-build = Builds a { $name }
text-terrain-break = Breaks the { $name }
text-terrain-break-barrier = Breaks the barrier
text-terrain-raise = The ground rises to height { $height }
text-terrain-sink = The ground sinks to height { $height }
text-terrain-deck = Lays a deck at height { $height }
text-terrain-ladder = Sets a ladder
text-terrain-collapse = The deck collapses

## Events

text-event-deployed = { $unit } is placed at { $coord }
text-event-walked = { $unit } arrives at { $coord }
text-event-used = { $unit } uses { $ability }
text-event-used-on-unit = { $unit } uses { $ability } on { $target }
text-event-landed = { $unit }'s { $ability } lands
text-event-hurt = { $unit } loses { $amount }
text-event-hurt-by = { $unit } loses { $amount } ({ $cause })
text-event-healed = { $unit } regains { $amount }
text-event-pushed = { $unit } is pushed to { $coord }
text-event-thrown = { $unit } is thrown to { $coord }
text-event-fell = { $unit } falls to { $coord }
# $cause is a whole sentence, without a final period.
text-event-resisted = { $unit } stays in place. { $cause }
text-event-staggered = { $unit } is staggered: its turn comes { $ticks } ticks later
text-event-scrambled = { $unit } scrambles to { $coord }
text-event-terrain-changed = The land changes at { $coord }
text-event-surprised = { $unit } runs into a hidden { $enemy }
text-event-spotted = { $unit } is spotted at { $coord }
text-event-vanished = { $unit } is out of sight
text-event-defeated = { $unit } is defeated
text-event-fled = { $unit } flees
text-event-escaped = { $unit } escapes
text-event-scored = { $team } scores
text-event-nobody-scored = Nobody scores
text-event-turn-began = Tick { $tick }: { $unit } at { $coord }

## Outcomes

text-winner = { $team } wins
text-no-winner = Nobody wins
text-outcome-draw = Nobody came out ahead.
text-outcome-rout = { $team } has driven every enemy from the field.
text-outcome-points = { $team } held the gold ground.
text-outcome-escorted = The envoy got through.
text-outcome-escaped = { $team } got away.
text-outcome-slain = The { $unit } has fallen.
text-outcome-leader-slain = The leader has fallen.
text-outcome-survived = The sun rose, and { $team } still stood.
text-outcome-ahead-at-deadline = Time ran out with { $team } ahead.
text-outcome-held-out = { $team } held out until time ran out.

## Objectives. The "stop" messages are for the sides that oppose the first side.

text-objective-stop-escort = Stop the envoy
text-objective-stop-escape = Stop the escape
text-objective-stop-survive = Strike before dawn
text-objective-stop-slay = Outlast the hunters
text-task-hold = At each flag on the timeline, whoever has more units on it scores. Win with { $points } points, or defeat all enemies but one.
text-task-rout = Defeat all but one of them. If time runs out, points from the gold ground decide, and then health.
text-task-escort = Bring the envoy alive to the green exit in time. Or rout the enemy, or outnumber them on the gold ground at { $points } of the timeline's flags.
text-task-stop-escort = Defeat the envoy, or keep it from the green exit until time runs out. They win if they outnumber you on the gold ground at { $points } of the timeline's flags.
text-task-escape = Get { $count } units to the green exit in time. Or rout the enemy, or outnumber them on the gold ground at { $points } of the timeline's flags.
text-task-stop-escape = Let fewer than { $count } reach the green exit before time runs out. They win if they outnumber you on the gold ground at { $points } of the timeline's flags.
text-task-survive = Keep two units standing until sunrise. They win if they outnumber you on the gold ground at { $points } of the timeline's flags.
text-task-stop-survive = Defeat all but one of them before sunrise, or outnumber them on the gold ground at { $points } of the timeline's flags.
text-task-slay = Defeat the beast in time, or outnumber them on the gold ground at { $points } of the timeline's flags.
text-task-stop-slay = Keep the beast alive until time runs out, or rout them. They win if they outnumber you on the gold ground at { $points } of the timeline's flags.
