//! The height field that an upland is built in, before it becomes tiles.

use crate::simulation::{
    content::Steps,
    map::{Hex, MapSize},
    worldgen::battlefield::ground::{FORD_DEPTH, WATER_LEVEL},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Surface {
    /// The height and the noise determine the terrain.
    Natural,
    /// Natural ground without trees.
    Clearing,
    Rock,
    Field,
    Paving,
    /// Paving on which houses may be placed.
    Town,
    House,
    Crag,
    Road,
    Water {
        depth: Steps,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// The height of the ground, also under water.
    pub height: Steps,
    pub surface: Surface,
    /// The height of the bridge over the ground, if there is one.
    pub deck_height: Option<Steps>,
    /// Whether later stages must keep the cell: it is in a start area, the capture zone or a road.
    pub is_reserved: bool,
}

impl Cell {
    pub fn from_height(height: Steps) -> Self {
        Self { height, surface: Surface::Natural, deck_height: None, is_reserved: false }
    }

    /// Returns water of `depth` with its surface at [`WATER_LEVEL`].
    pub fn from_water(depth: Steps) -> Self {
        Self { surface: Surface::Water { depth }, ..Self::from_height(WATER_LEVEL - depth) }
    }

    pub fn new_reserved(height: Steps, surface: Surface) -> Self {
        Self { height, surface, deck_height: None, is_reserved: true }
    }

    pub fn get_water_depth(self) -> Steps {
        match self.surface {
            Surface::Water { depth } => depth,
            _ => Steps(0),
        }
    }

    pub fn get_surface_height(self) -> Steps {
        self.height + self.get_water_depth()
    }

    /// Returns the height of the deck or else of the ground, or `None` if that is impassable.
    pub fn get_walking_height(self) -> Option<Steps> {
        let is_passable = !matches!(self.surface, Surface::House | Surface::Crag)
            && self.get_water_depth() <= FORD_DEPTH;
        self.deck_height.or(is_passable.then_some(self.height))
    }
}

pub(super) struct Grid {
    pub size: MapSize,
    cells: Vec<Cell>,
}

impl Grid {
    pub fn from_fn(size: MapSize, create_cell: impl Fn(Hex) -> Cell) -> Self {
        let cells = (0..size.hex_count()).map(|index| create_cell(size.hex_at(index))).collect();
        Self { size, cells }
    }

    pub fn get_cell(&self, hex: Hex) -> Option<Cell> {
        self.size.index_of(hex).map(|index| self.cells[index])
    }

    /// Does nothing if `hex` is off the map, or if its cell is reserved.
    pub fn set_cell(&mut self, hex: Hex, cell: Cell) {
        if let Some(index) = self.size.index_of(hex)
            && !self.cells[index].is_reserved
        {
            self.cells[index] = cell;
        }
    }

    /// Raises the cell at `hex` by one step, even if it is reserved.
    pub fn raise_cell(&mut self, hex: Hex) {
        if let Some(index) = self.size.index_of(hex) {
            self.cells[index].height += Steps(1);
        }
    }

    pub fn iter_neighbors(&self, hex: Hex) -> impl Iterator<Item = (Hex, Cell)> {
        hex.neighbors().filter_map(|(_, neighbor)| Some((neighbor, self.get_cell(neighbor)?)))
    }
}
