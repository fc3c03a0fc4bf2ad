//! The categories of mesh that are drawn with different shader variants.

use enum_map::Enum;

/// Selects a mesh's material. Each layer compiles only the shader code that it needs, because a
/// software renderer executes every branch for every pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
pub enum MeshLayer {
    /// The top faces of tiles.
    Tops,
    /// Top faces whose texture has so little contrast that the low preset omits it.
    UntexturedTops,
    /// Terrain at the lowest level of detail, which takes all its color from the tint texture.
    Distant,
    /// The side faces of tiles, and the undersides of floors.
    Sides,
    /// Trees, buildings and other static objects on tiles.
    Scenery,
    /// Unit models, projectiles and particles. They have a transform, and fog does not dim them.
    Dynamic,
    Backdrop,
    /// Like `Highlights`, it is visible through the surface of an imported model.
    DebugOverlay,
    Water,
    /// The translucent copies of terrain and scenery that occlude a unit or the hovered tile.
    Faded,
    /// Drawn after `Water`, so that a highlight on a submerged tile keeps its contrast.
    Highlights,
    /// Drawn only where it is occluded.
    Silhouette,
}
