//! Caches the results of [`NavGraph::evaluate_move`] for each movement profile, on first use.

use std::num::NonZeroU32;

use super::NavGraph;
use crate::simulation::{
    content::{Cost, Footprint},
    map::{LinkTable, PackedLinks, TileId},
};

/// The tile at the other end of a move, and the move's cost.
pub(super) type NavLink = (TileId, Cost);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchDirection {
    Forward,
    Backward,
}

/// A graph with its link table, looked up once for a search.
#[derive(Clone, Copy)]
pub(super) struct LinkCache<'a> {
    nav_graph: NavGraph<'a>,
    /// `None` if links cannot be cached, and are computed on every call.
    pub table: Option<&'a LinkTable>,
}

impl<'a> NavGraph<'a> {
    pub(super) fn link_cache(self) -> LinkCache<'a> {
        LinkCache { nav_graph: self, table: self.find_or_create_link_table() }
    }

    /// Returns `None` if all slots are used by other movement profiles, or caching is not valid.
    fn find_or_create_link_table(self) -> Option<&'a LinkTable> {
        // A map change affects a large unit's moves beyond the radius that the map invalidates.
        if self.movement_profile.footprint != Footprint::One && !self.map.changed_hexes().is_empty()
        {
            return None;
        }
        let create_table = || LinkTable::new(self.map, self.movement_profile, self.break_power);
        let slots = self.map.link_tables().slots.iter();
        slots.map(|slot| slot.get_or_init(create_table)).find(|table| {
            table.movement_profile == self.movement_profile && table.break_power == self.break_power
        })
    }

    /// Whether any tile [has a breakable](Self::has_breakable). Cached for an unchanged map.
    pub fn has_any_breakable(self) -> bool {
        let scan = || self.map.tile_ids().any(|tile| self.has_breakable(tile));
        if self.map.changed_hexes().is_empty() {
            *self.map.link_tables().has_any_breakable.get_or_init(scan)
        } else {
            scan()
        }
    }
}

impl<'a> LinkCache<'a> {
    #[inline(always)]
    pub fn links_of(
        self,
        tile: TileId,
        direction: SearchDirection,
    ) -> impl Iterator<Item = NavLink> + use<'a> {
        let pack_links =
            || PackedLinks::from_links(&self.compute_links(tile, direction)).unwrap_or_default();
        let row = self.table.and_then(|table| {
            let rows = match direction {
                SearchDirection::Forward => &table.forward,
                SearchDirection::Backward => &table.backward,
            };
            rows.get_or_compute(self.nav_graph.map, tile, pack_links)
        });
        let (cached, uncached) = match row {
            Some(PackedLinks(links @ [Some(_), ..])) => (&links[..], Vec::new()),
            _ => (&[][..], self.compute_links(tile, direction)),
        };
        let unpack = |link: NonZeroU32| (TileId(link.get() >> 8), Cost(link.get() as i32 & 0xff));
        cached.iter().map_while(move |link| link.map(unpack)).chain(uncached)
    }

    #[cold]
    fn compute_links(self, tile: TileId, direction: SearchDirection) -> Vec<NavLink> {
        match direction {
            SearchDirection::Forward => {
                self.nav_graph.moves_from(tile).map(|step| (step.to, step.cost)).collect()
            }
            SearchDirection::Backward => {
                self.nav_graph.moves_into(tile).map(|step| (step.from, step.cost)).collect()
            }
        }
    }
}

impl PackedLinks {
    /// Packs each link as a 24-bit tile id above an 8-bit cost. `None` if `links` do not fit.
    fn from_links(links: &[NavLink]) -> Option<Self> {
        let mut row = Self::default();
        for (index, &(tile, cost)) in links.iter().enumerate() {
            let packed = tile.0.checked_mul(1 << 8)? | u32::from(u8::try_from(cost.0).ok()?);
            *row.0.get_mut(index)? = NonZeroU32::new(packed);
        }
        Some(row)
    }
}
