//! Builds the colored and textured vertices of a tile's faces.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    MeshData, MeshVertex, SurfaceKind,
    faces::{FaceDirection, TOP_TRIANGLES, TileFace, TileOutline},
    map_view::terrain::{apply_climate_tint, compute_hillshade},
    mesh::compute_triangle_normal,
    smoothing::TerrainGeometry,
};
use crate::simulation::{
    content::{Height, Rgba, TerrainAppearance},
    map::{Edge, TileId},
    nav::NavGraph,
};

/// Blended into a side that the standard unit cannot climb.
const CLIFF_COLOR: Rgba = Rgba::from_hex(0xa39e97);
const NEIGHBOR_BLEND_FRACTION: f32 = 0.3;
/// Multiplies the color of an indoor vertex. `LIT_ROOM_TINT` is used next to a light source.
const UNLIT_ROOM_TINT: Rgba = Rgba::from_hex(0x6a6c92);
const LIT_ROOM_TINT: Rgba = Rgba::from_hex(0xffd08a);

impl TerrainGeometry<'_> {
    pub fn add_tile_faces(
        &self,
        mesh: &mut MeshData,
        id: TileId,
        appearance: &TerrainAppearance,
        includes_face: impl Fn(FaceDirection) -> bool,
    ) {
        let outline = TileOutline::new(*self, id);
        outline.for_each_face(|face| match face.direction {
            _ if !includes_face(face.direction) => {}
            FaceDirection::Up => self.add_top_face(mesh, &outline, id, appearance),
            FaceDirection::Side(edge) => mesh.add_triangles(
                self.build_side_vertices(&outline, &face, edge, appearance),
                face.triangles,
            ),
            FaceDirection::Down => {
                let normal =
                    face.iter_triangles().next().map(compute_triangle_normal).unwrap_or_default();
                let template =
                    MeshVertex { normal, color: appearance.side_color, ..MeshVertex::default() };
                mesh.add_triangles(
                    face.vertices.iter().map(|&position| MeshVertex { position, ..template }),
                    face.triangles,
                );
            }
        });
    }

    fn add_top_face(
        &self,
        mesh: &mut MeshData,
        outline: &TileOutline,
        id: TileId,
        appearance: &TerrainAppearance,
    ) {
        let map = self.map;
        let tile = outline.tile;
        let atlas_size = self.map.content().atlas.size();
        let to_uv = |[x, y]: [u16; 2]| Vec2::new(x.into(), y.into()) / atlas_size;
        let position = to_uv(appearance.atlas_position);
        let size = to_uv(appearance.atlas_size);
        let (base_color, hillshade) = if map.is_world() {
            (apply_climate_tint(map, id, appearance.color), compute_hillshade(map, id).sqrt())
        } else {
            (appearance.color, 1.0)
        };
        let is_level = outline.corner_heights == [tile.height; 6];
        let face_normal = if is_level {
            Vec3::Y
        } else {
            compute_triangle_normal([
                outline.top_vertices[1],
                outline.top_vertices[5],
                outline.top_vertices[3],
            ])
        };
        let neighbor_colors = self.compute_neighbor_colors(outline);
        let center = MeshVertex {
            position: outline.top_vertices[0],
            normal: face_normal,
            uv: position + size * 0.5,
            color: base_color.with_brightness(hillshade),
            surface: SurfaceKind::Top,
            ..MeshVertex::default()
        };
        let create_corner_vertex = |edge: Edge| {
            let index = edge.index();
            let position = outline.top_vertices[edge.index() + 1];
            let count_wall =
                |other| u8::from(other >= Some(outline.corner_heights[index] + Height::STEP));
            let wall_count = count_wall(outline.neighbor_corner_heights[index][0])
                + count_wall(outline.neighbor_corner_heights[index][1]);
            let blend = |color: Rgba, tint: Option<_>| {
                tint.map_or(color, |neighbor_color| {
                    color.lerp(neighbor_color, NEIGHBOR_BLEND_FRACTION)
                })
            };
            let color = blend(
                blend(base_color, neighbor_colors[index]),
                neighbor_colors[edge.rotate_clockwise(5).index()],
            );
            MeshVertex {
                position,
                normal: self.compute_smoothed_normal(tile, edge).unwrap_or(face_normal),
                // Slightly less than 0.5, so that filtering does not sample the adjacent atlas
                // cell.
                uv: center.uv + size * (position - center.position).xz() * 0.49,
                color: color.with_brightness(hillshade - 0.13 * f32::from(wall_count)),
                surface_coord: 1.0,
                ..center
            }
        };
        let first = mesh.vertices.len();
        mesh.add_triangles([center], &TOP_TRIANGLES);
        mesh.vertices.extend(Edge::ALL.iter().map(|&edge| create_corner_vertex(edge)));
        if map.ceiling_height(id).is_some() {
            let corners = [None].into_iter().chain(Edge::ALL.map(Some));
            for (vertex, corner_edge) in mesh.vertices[first..].iter_mut().zip(corners) {
                vertex.color = self.apply_indoor_lighting(id, corner_edge, vertex.color);
            }
        }
    }

    fn apply_indoor_lighting(&self, id: TileId, corner: Option<Edge>, color: Rgba) -> Rgba {
        let map = self.map;
        let adjacent_edges = corner.into_iter().flat_map(|edge| [edge, edge.rotate_clockwise(5)]);
        let mut adjacent_tiles = adjacent_edges
            .flat_map(|edge| map.tiles_in_hex(map[id].hex.neighbor(edge)))
            .chain([id]);
        let is_light_source =
            |tile| map.terrain_of(tile).min_light >= map.content().rules.sight.day_threshold;
        if adjacent_tiles.any(|other| is_light_source(other) && map[other].height == map[id].height)
        {
            color.with_tint(LIT_ROOM_TINT).with_brightness(1.3)
        } else if map.is_indoors(id) {
            color.with_tint(UNLIT_ROOM_TINT)
        } else {
            color.with_brightness(0.8)
        }
    }

    /// Returns, for each edge, the color to blend in from a level neighbor of another terrain.
    fn compute_neighbor_colors(&self, outline: &TileOutline) -> [Option<Rgba>; 6] {
        let TileOutline { tile, neighbor_grounds, .. } = outline;
        let map = self.map;
        let should_blend = |&other: &TileId| {
            map[other].terrain != tile.terrain
                && (map[other].height - tile.height).0.abs() < Height::STEP.0
                && tile.thickness.or(map[other].thickness).is_none()
        };
        let mut neighbor_colors = [None; 6];
        for (tint, ground) in neighbor_colors.iter_mut().zip(neighbor_grounds) {
            let other = ground.filter(should_blend);
            *tint = other.map(|neighbor| {
                apply_climate_tint(map, neighbor, map.terrain_of(neighbor).appearances[0].color)
            });
        }
        neighbor_colors
    }

    fn build_side_vertices(
        &self,
        outline: &TileOutline,
        face: &TileFace,
        edge: Edge,
        appearance: &TerrainAppearance,
    ) -> impl Iterator<Item = MeshVertex> {
        let map = self.map;
        let tile = outline.tile;
        let below = outline.neighbor_grounds[edge.index()].filter(|_| tile.thickness.is_none());
        let is_cliff = below.is_some_and(|neighbor| {
            (tile.height - map[neighbor].height).to_steps()
                > NavGraph::for_standard_unit(map).movement_profile.max_climb
        });
        let color = if is_cliff {
            appearance.side_color.lerp(CLIFF_COLOR, 0.6)
        } else {
            appearance.side_color
        };
        let a = outline.top_vertices[edge.index() + 1];
        let b = outline.top_vertices[edge.rotate_clockwise(1).index() + 1];
        let bottom_y = face.vertices.iter().map(|vertex| vertex.y).fold(f32::MAX, f32::min);
        // An edge has unit length, so this is normalized.
        let edge_direction = (b - a).xz();
        let template = MeshVertex {
            line_color: appearance.height_line_color,
            top_edge_color: appearance.color,
            surface: SurfaceKind::Side,
            ..MeshVertex::default()
        };
        face.vertices.iter().map(move |&position| {
            let top = a.y + (b.y - a.y) * (position - a).xz().dot(edge_direction);
            let depth = top - position.y;
            let color = if depth > 0.0 {
                color.with_brightness(1.0 - 0.28 * depth / (top - bottom_y).max(1.0))
            } else {
                color
            };
            MeshVertex {
                position,
                normal: Vec3::new(edge_direction.y, 0.0, -edge_direction.x),
                color,
                surface_coord: depth,
                ..template
            }
        })
    }
}
