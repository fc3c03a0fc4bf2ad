//! Projects unit models to 2D portraits, so that a new unit type needs no image.

use bevy::prelude::*;
use bevy_egui::egui::{self, Painter, Rect, Stroke};

use crate::{
    game::{
        map_generation::Board,
        screens::BoardState,
        settings::{Settings, has_palette_changed, palette::Team},
        ui::{
            theme::{WIDGET_COLOR, to_color32},
            widgets::draw_rounded_rect,
        },
    },
    render_data::{MeshData, MeshVertex},
    simulation::content::UnitTypeId,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Portraits>()
        .add_systems(OnEnter(BoardState::Open), build_portraits)
        .add_systems(
            Update,
            build_portraits.run_if(has_palette_changed.and_then(in_state(BoardState::Open))),
        );
}

const TEAM_COUNT: usize = 4;
/// The gap between the outline and the image, in egui points.
const INSET_POINTS: f32 = 2.5;
/// Vertices within this distance of a model's center line belong to its body.
const BODY_HALF_WIDTH: f32 = 0.2;
/// The model's height and the margin above its head, as fractions of the portrait's height.
const MODEL_HEIGHT_FRACTION: f32 = 1.15;
const TOP_MARGIN_FRACTION: f32 = 0.08;
const LIGHT_DIRECTION: Vec3 = vec3(-0.5, 0.6, 0.6);

/// Meshes in the unit square, indexed by the board's unit types and then by team.
#[derive(Resource, Default)]
pub struct Portraits(Vec<[egui::Mesh; TEAM_COUNT]>);

impl Portraits {
    /// `side_index` selects the team color.
    pub fn draw_portrait(
        &self,
        painter: &Painter,
        rect: Rect,
        (unit_type, side_index): (UnitTypeId, usize),
        outline: impl Into<Stroke>,
    ) {
        draw_rounded_rect(painter, rect, WIDGET_COLOR, outline);
        let Some(team_meshes) = self.0.get(unit_type.index()) else { return };
        let mut mesh = team_meshes[side_index % TEAM_COUNT].clone();
        for vertex in &mut mesh.vertices {
            vertex.pos = rect.lerp_inside(vertex.pos.to_vec2());
        }
        painter.with_clip_rect(rect.shrink(INSET_POINTS).intersect(painter.clip_rect())).add(mesh);
    }
}

fn build_portraits(board: Res<Board>, settings: Res<Settings>, mut portraits: ResMut<Portraits>) {
    portraits.0.clear();
    for (_, unit_type) in board.scenario.map.content().unit_types.iter() {
        portraits.0.push(std::array::from_fn(|side_index| {
            let color = settings.palette.get_team_color(Team::from_side_index(side_index));
            project_unit_model(&board.style.models.build_unit_mesh(unit_type, color))
        }));
    }
}

/// Returns the upper part of `model` from the front, with its triangles sorted back to front.
fn project_unit_model(model: &MeshData) -> egui::Mesh {
    let rotation = Quat::from_rotation_x(0.15) * Quat::from_rotation_y(-0.3);
    // Only the body sets the scale, so a spear or a banner may be clipped, but not the head.
    let body_height = (model.vertices.iter())
        .filter(|vertex| vertex.position.x.abs() < BODY_HALF_WIDTH)
        .map(|vertex| vertex.position.y)
        .fold(0.1, f32::max);

    let compute_depth = |triangle: &[&MeshVertex; 3]| {
        triangle.iter().map(|vertex| (rotation * vertex.position).z).sum::<f32>()
    };
    let mut front_faces: Vec<_> =
        model.iter_triangles().filter(|[vertex, ..]| (rotation * vertex.normal).z > 0.0).collect();
    front_faces.sort_by(|left, right| compute_depth(left).total_cmp(&compute_depth(right)));

    let mut mesh = egui::Mesh::default();
    for vertex in front_faces.into_iter().flatten() {
        let position = rotation * vertex.position / body_height;
        let brightness = 0.85 + 0.3 * (rotation * vertex.normal).dot(LIGHT_DIRECTION);
        mesh.indices.push(mesh.vertices.len() as u32);
        mesh.colored_vertex(
            egui::pos2(
                0.5 + position.x * MODEL_HEIGHT_FRACTION,
                TOP_MARGIN_FRACTION + (1.0 - position.y) * MODEL_HEIGHT_FRACTION,
            ),
            to_color32(vertex.color.with_brightness(brightness)),
        );
    }
    mesh
}
