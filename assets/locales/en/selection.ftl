### The floor of a building that the cutaway shows.

selection-floor = Storey { $number } of { $count }
selection-roof = Roof on
