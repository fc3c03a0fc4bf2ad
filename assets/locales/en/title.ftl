# The title screen.

title-game-name = Highground
title-tagline = Height is the weapon

title-continue = Continue
title-continue-description = { $name }: { $summary }
title-tutorial = Tutorial
title-tutorial-tooltip = Three short battles
title-quick-battle = Quick battle
title-quick-battle-tooltip = A new battlefield, at once
title-expedition = Expedition
title-expedition-tooltip = Lead a company across a world, to the dragon
title-skirmish = Skirmish
title-skirmish-tooltip = Choose the map, the objective, the players and the squads
title-worlds = Worlds
title-worlds-tooltip = Make a world, fly over it, and fight anywhere on it
title-editor = Editor
title-editor-tooltip = Paint a map of your own, and fight on it

title-load = Load
title-replays = Replays
title-reference = Reference
title-settings = Settings
title-quit = Quit
