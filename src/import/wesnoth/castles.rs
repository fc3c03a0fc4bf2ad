//! Adds parapets to castles and railings to bridges, without disconnecting any walkable hexes.

use rustc_hash::FxHashSet;

use super::codes::{ElevationClass, HexGround};
use crate::simulation::{
    content::UnknownNameError,
    map::{Hex, Map},
};

pub(super) fn add_barriers(
    map: &mut Map,
    grounds: &[Option<HexGround>],
) -> Result<(), UnknownNameError> {
    let size = map.size();
    let parapet = map.content().barriers.require_id("parapet")?;
    let railing = map.content().barriers.require_id("railing")?;
    let get_ground = |hex: Hex| grounds[size.index_of(hex)?];
    let is_walkable = |hex| get_ground(hex).is_some_and(|ground| ground.is_walkable());
    let is_castle = |hex| {
        get_ground(hex).is_some_and(|ground| {
            matches!(ground.elevation, ElevationClass::Castle | ElevationClass::Keep)
        })
    };
    let mut edges = EdgeSets::default();
    for hex in size.hexes() {
        let Some(top_tile) = map.tiles_in_hex(hex).last() else { continue };
        let is_bridge = get_ground(hex).is_some_and(|ground| ground.is_bridged);
        for (edge, neighbor) in hex.neighbors().filter(|_| is_bridge || is_castle(hex)) {
            let is_walled =
                get_ground(neighbor).is_some_and(|ground| ground.elevation == ElevationClass::Wall);
            let detours = [1, 5]
                .map(|turn| hex.neighbor(edge.rotate_clockwise(turn)))
                .into_iter()
                .filter(|&via| is_walkable(via));
            let barrier = match (is_bridge, is_walkable(neighbor)) {
                (true, false) if !is_walled && get_ground(neighbor).is_some() => Some(railing),
                (false, false) if !is_walled => Some(parapet),
                (false, true)
                    if !is_castle(neighbor) && edges.try_close(hex, neighbor, detours) =>
                {
                    Some(parapet)
                }
                _ => None,
            };
            map.tile_mut(top_tile).barriers[edge.index()] = barrier;
        }
    }
    Ok(())
}

/// Edges between walkable hexes: those with a parapet, and those on a detour around one.
#[derive(Default)]
struct EdgeSets {
    closed: FxHashSet<(Hex, Hex)>,
    reserved: FxHashSet<(Hex, Hex)>,
}

impl EdgeSets {
    /// Closes the edge between `a` and `b` if one of `detours` still connects them.
    fn try_close(&mut self, a: Hex, b: Hex, detours: impl Iterator<Item = Hex>) -> bool {
        let to_edge = |a: Hex, b: Hex| (a.min(b), a.max(b));
        let mut paths = detours.map(|via| [to_edge(a, via), to_edge(via, b)]);
        let path = paths.find(|path| path.iter().all(|edge| !self.closed.contains(edge)));
        let Some(path) = path.filter(|_| !self.reserved.contains(&to_edge(a, b))) else {
            return false;
        };
        self.reserved.extend(path);
        self.closed.insert(to_edge(a, b))
    }
}
