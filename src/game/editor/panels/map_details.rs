//! The dialog for the map's name, objective, start time, fog and size.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{TextEdit, Ui, vec2},
};

use crate::{
    game::{
        editor::{DraftSystems, EditorState, save::SaveMapRequest},
        map_generation::Board,
        runtime::Notice,
        screens::Menu,
        text::capitalize,
        ui::{
            UiSystems,
            widgets::{
                create_primary_button, draw_cycle_button, draw_dialog, set_accessible_name,
                to_caption_text,
            },
        },
    },
    localization::Localize,
    map_edit::{MapBorder, ScenarioProperties},
    simulation::{
        content::{ObjectiveKind, TimeOfDay},
        map::MapSize,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::MapDetails), init_form)
        .add_systems(OnExit(Menu::MapDetails), commit_form);
    // A reload can replace the draft while the dialog is open, which discards the form's values.
    app.add_systems(
        PreUpdate,
        init_form.run_if(in_state(Menu::MapDetails)).in_set(DraftSystems::Opened),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        draw_map_details_dialog
            .run_if(resource_exists::<MapDetailsForm>.and_then(resource_exists::<EditorState>))
            .in_set(UiSystems::Board),
    );
}

const MAX_NAME_CHARS: usize = 60;
/// In the order of the columns of the resize controls.
const BORDERS: [MapBorder; 4] =
    [MapBorder::North, MapBorder::South, MapBorder::West, MapBorder::East];

/// Exists while the dialog is open. Its values become one undo step when the dialog closes.
#[derive(Resource)]
struct MapDetailsForm(ScenarioProperties);

struct ResizeRequest {
    border: MapBorder,
    grows: bool,
}

fn init_form(editor: If<Res<EditorState>>, mut commands: Commands) {
    commands.insert_resource(MapDetailsForm(ScenarioProperties::from_scenario(
        editor.draft.scenario(),
    )));
}

fn commit_form(world: &mut World) {
    if let Some(MapDetailsForm(properties)) = world.remove_resource()
        && let Some(mut editor) = world.get_resource_mut::<EditorState>()
    {
        editor.draft.set_properties(properties);
    }
}

fn draw_map_details_dialog(
    mut contexts: EguiContexts,
    board: Res<Board>,
    mut form: ResMut<MapDetailsForm>,
    mut editor: ResMut<EditorState>,
    mut commands: Commands,
) -> Result {
    draw_dialog(contexts.ctx_mut()?, "details", 340.0, |ui| {
        ui.heading(tr!("editor-details-heading"));
        draw_property_fields(ui, &mut form.0);
        ui.separator();
        if board.has_model() {
            ui.label(to_caption_text(tr!("editor-details-fixed-size")));
        } else if let Some(request) = draw_resize_controls(ui, editor.draft.map().size())
            && let Err(error) = editor.draft.resize_map(request.border, request.grows)
        {
            commands.write_message(Notice(capitalize(&error.localize())));
        }
        ui.separator();
        let save_copy = ui.button(tr!("editor-details-save-copy"));
        if save_copy.on_hover_text(tr!("editor-details-save-copy-tooltip")).clicked() {
            editor.draft.set_properties(form.0.clone());
            editor.document.detach_from_files();
            commands.write_message(SaveMapRequest::Only);
        }
        if ui.add(create_primary_button(tr!("editor-details-done"))).clicked() {
            commands.set_state(Menu::Closed);
        }
    });
    Ok(())
}

fn draw_property_fields(ui: &mut Ui, properties: &mut ScenarioProperties) {
    let name_field = TextEdit::singleline(&mut properties.name)
        .char_limit(MAX_NAME_CHARS)
        .margin(vec2(8.0, 6.0));
    set_accessible_name(ui.add(name_field), &tr!("editor-details-name"));

    let objectives = ObjectiveKind::ALL.map(|kind| (kind, kind.localize()));
    draw_cycle_button(
        ui,
        &tr!("editor-details-objective"),
        &mut properties.objective_kind,
        &objectives,
    );

    let start_times = [6, 9, 12, 15, 18, 22]
        .map(|hour| TimeOfDay::from_hour_minute(hour, 0))
        .map(|time| (time, time.localize()));
    draw_cycle_button(
        ui,
        &tr!("editor-details-start-time"),
        &mut properties.start_time,
        &start_times,
    );

    let fog_options = [
        (None, tr!("editor-details-fog-automatic")),
        (Some(true), tr!("editor-details-fog-always")),
        (Some(false), tr!("editor-details-fog-never")),
    ];
    draw_cycle_button(ui, &tr!("editor-details-fog"), &mut properties.fog, &fog_options);
}

fn draw_resize_controls(ui: &mut Ui, size: MapSize) -> Option<ResizeRequest> {
    let mut request = None;
    ui.label(tr!("editor-details-size", size = size.to_string()));
    ui.columns(BORDERS.len(), |columns| {
        for (ui, border) in columns.iter_mut().zip(BORDERS) {
            let name = capitalize(&border.localize());
            ui.vertical_centered(|ui| ui.small(&name));
            ui.horizontal(|ui| {
                let trim_name = tr!("editor-details-trim", border = name.as_str());
                if set_accessible_name(ui.button("−"), &trim_name).clicked() {
                    request = Some(ResizeRequest { border, grows: false });
                }
                let extend_name = tr!("editor-details-extend", border = name.as_str());
                if set_accessible_name(ui.button("+"), &extend_name).clicked() {
                    request = Some(ResizeRequest { border, grows: true });
                }
            });
        }
    });
    request
}
