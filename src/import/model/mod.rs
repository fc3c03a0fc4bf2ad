//! 3D models. The visible level is kept for drawing; tiles come from its data layer, or else
//! from its own upward faces.

mod components;
mod coverage;
mod diagnostics;
mod floors;
mod gaps;
mod gltf;
mod hexagons;
mod layer;
mod names;
mod obj;
mod objects;
mod placement;
mod resolve;
mod roles;
mod textures;
mod tile_builder;
mod tiles;
mod triangles;
mod walls;

use glam::Affine3A;

use super::{ImportContext, ImportStage, LoadedMap};
use crate::{file_io::FileError, render_data::ModelScene};
use floors::FloorScanner;
use objects::{Model, ModelObject};
use placement::ModelPlacement;

pub(super) fn import_obj(context: &ImportContext) -> Result<LoadedMap, FileError> {
    import_model(context, obj::read_model(context)?)
}

pub(super) fn import_gltf(context: &ImportContext) -> Result<LoadedMap, FileError> {
    import_model(context, gltf::read_model(context)?)
}

fn import_model(context: &ImportContext, mut model: Model) -> Result<LoadedMap, FileError> {
    context.progress.begin_stage(ImportStage::LayingTiles);
    model.convert_to_y_up(context.options.up);
    roles::assign_roles(&mut model);
    if model.objects.iter().all(|object| object.part.triangles.is_empty()) {
        return Err(context.create_error("the model has no faces"));
    }
    let layer = layer::extract_data_layer(context, &mut model)?;
    let placement = ModelPlacement::from_model(context, &model, layer.triangles.as_deref())?;
    if let Some(triangles) = &layer.triangles {
        layer::validate_data_layer(context, &mut model, triangles, placement.scale)?;
    }
    model.validate_materials();
    model.diagnostics.notes.push(format!("{}; {}", layer.description, placement.description));
    if placement.is_hexagonal && (context.options.size.is_some() || context.options.scale.is_some())
    {
        model.diagnostics.warnings.push("`size` and `scale` do not apply to hexagonal tiles");
    }
    model.apply_transform(placement.to_map);

    let scanner = FloorScanner::new(context, &model, layer.triangles, &placement);
    let (mut loaded, translation) = tiles::build_map(context, &mut model, &scanner)?;
    model.apply_transform(Affine3A::from_translation(translation));
    loaded.notes.extend(model.diagnostics.notes.into_warnings());
    loaded.warnings.splice(0..0, model.diagnostics.warnings.into_warnings());
    let drawn = model.objects.into_iter().filter(ModelObject::is_drawn);
    let scene = ModelScene { parts: drawn.map(ModelObject::into_drawn_part).collect() };
    // A file that is only a data layer is drawn as hexes.
    loaded.scene = Some(scene).filter(|scene| !scene.parts.is_empty());
    Ok(loaded)
}
