## The stages on the loading screen

import-stage-reading = Reading
import-stage-laying-tiles = Laying tiles
import-stage-checking = Checking the map
